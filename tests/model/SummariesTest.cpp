#include "model/answers/Summaries.h"
#include "model/answers/Trends.h"
#include "model/base/Text.h"
#include "model/config/Config.h"
#include "model/config/ConfigEdits.h"
#include "model/config/Rules.h"
#include "model/results/Addresses.h"
#include "model/results/DistinctNames.h"
#include "model/results/Series.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

#include <array>
#include <limits>
#include <set>
#include <string>
#include <vector>

using namespace benchtrail;
using namespace benchtrail::test;

class SummariesTest : public QObject
{
    Q_OBJECT

private slots:
    void longNamesStayDistinctWhereverTheyDiffer()
    {
        const std::string filler(130, 'x');
        std::vector<std::string> names;
        for (const char *type : {"f16", "f32", "µ8"}) {
            for (const char *size : {"m=128", "m=256"})
                names.push_back(
                    fmt::format("gemm {} {} {} {} {}", filler, type, filler, size, filler));
        }
        const DistinctNames distinct(names);
        for (const std::size_t room : {16U, 30U, 80U}) {
            std::set<std::string> shortened;
            for (const std::string &name : names) {
                QVERIFY(codePointCount(distinct.shortened(name, room)) <= room);
                shortened.insert(distinct.shortened(name, room));
            }
            QCOMPARE(shortened.size(), names.size());
        }
        QCOMPARE(distinct.shortened("short", 16), "short");
    }

    void aSeriesThatAppearsOrEndsDoesNotMoveTheMean()
    {
        const float none = std::numeric_limits<float>::quiet_NaN();
        const Trends trends{0,
                            4,
                            4,
                            {{SeriesId{1}, {10, 10, 10, 40}},
                             {SeriesId{2}, {none, 900, none, 900}},
                             {SeriesId{3}, {1, 1, none, none}}}};
        const std::vector<double> ratios =
            meanTrend(trends, std::array{SeriesId{1}, SeriesId{2}, SeriesId{3}});
        QCOMPARE(ratios[2], 1.0);
        QVERIFY(std::abs(ratios[3] - 2) < 1e-6);
    }

    void aBrokenStretchDoesNotMoveTheMeanForGood()
    {
        const float none = std::numeric_limits<float>::quiet_NaN();
        const Trends trends{0,
                            5,
                            5,
                            {{SeriesId{1}, {100, 1, 1, 100, 100}},
                             {SeriesId{2}, {none, 7, 7, 7, 7}},
                             {SeriesId{3}, {none, none, 3, 3, 3}}}};
        const std::vector<double> ratios =
            meanTrend(trends, std::array{SeriesId{1}, SeriesId{2}, SeriesId{3}});
        QVERIFY(ratios[1] < 0.02);
        QVERIFY(std::abs(ratios[4] - 1) < 1e-6);
    }

    void ruleEditsChangeOnlyTheirOwnBytes()
    {
        const std::string before =
            "# ours\r\n[aliases] # renames\r\n\"a\" = \"b\"\r\n\r\n[[rules]] # µ\r\nbenchmark = "
            "\"b\"\r\nmetric = \"latency\"\r\nmachine = \"m\"\r\nrelative = \"3%\" # "
            "why\r\nabsolute = \"1 ms\" # kept\r\n# the end";
        RuleEdit edit = ruleEditOf(parseConfig(before, "c.toml").rules, {"b", "latency", "m"});
        QCOMPARE(edit.absolute, "1 ms");
        edit.relative = "5%";
        edit.absolute.clear();
        edit.mute = true;
        edit.formerNames = {"o\"ld"};
        QCOMPARE(withRuleEdit(before, edit, "c.toml"),
                 "# ours\r\n[aliases] # renames\r\n\"o\\\"ld\" = \"b\"\r\n\r\n[[rules]] # "
                 "µ\r\nbenchmark = \"b\"\r\nmetric = \"latency\"\r\nmachine = \"m\"\r\nrelative = "
                 "\"5%\" # why\r\nmute = true\r\n# kept\r\n# the end\r\n");
        edit.relative = "lots";
        VERIFY_CONTAINS(errorOf([&] { withRuleEdit(before, edit, "c.toml"); }), "such as 3%");
    }

    void linksComeFromRemotesWithoutTheirCredentials()
    {
        for (const char *remote :
             {"git@example.org:team/repo.git", "ssh://git@example.org:22/team/repo",
              "https://user:token@example.org/team/repo.git/"})
            QCOMPARE(webAddressOf(remote), "https://example.org/team/repo");
        QCOMPARE(webAddressOf("/srv/repo.git"), "");
        QCOMPARE(webAddressOf("javascript://x"), "");
        QCOMPARE(commitAddress("https://example.org/{commit}", "abc1234"),
                 "https://example.org/abc1234");
        QCOMPARE(commitAddress("https://example.org/{commit}", "v1"), "");
    }
};

REGISTER_TEST(SummariesTest);

#include "SummariesTest.moc"
