#include "model/base/Text.h"
#include "model/config/GoldensToml.h"
#include "model/config/Project.h"
#include "model/config/Suites.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

#include <random>

using namespace benchtrail;
using namespace benchtrail::test;

class ConfigTest : public QObject
{
    Q_OBJECT

private slots:
    void isFoundFromBelow()
    {
        const Sandbox sandbox;
        sandbox.write("benchtrail.toml", "source = \"../compiler\"\n");
        sandbox.write("a/b/file", "");
        const Project project = findProject("a/b");
        QCOMPARE(project.databaseFile, sandbox.path() / ".benchtrail/results.db");
        QCOMPARE(project.config.source, sandbox.path().parent_path() / "compiler");
    }

    void laterRulesWinAndUnitsMustAgree()
    {
        const Sandbox sandbox;
        sandbox.write("benchtrail.toml", R"([[rules]]
relative = "3%"
[[rules]]
benchmark = "sdxl*"
relative = "10 %"
absolute = "0.5 ms"
)");
        const Rules rules = findProject(".").config.rules;
        const Thresholds latency =
            rules.thresholdsFor({.key = {"sdxl/unet", "latency", "m"}, .unit = "s"});
        QCOMPARE(latency.relative, 0.1);
        QCOMPARE(latency.absolute, 0.0005);
        QVERIFY(latency.exceededBy(0.004, 0.0046, 0));
        QVERIFY(!latency.exceededBy(0.001, 0.0014, 0));
        QVERIFY(!rules.thresholdsFor({.key = {"sdxl/unet", "size", "m"}, .unit = "B"}).absolute);
        QCOMPARE(rules.thresholdsFor({.key = {"llama", "latency", "m"}, .unit = "s"}).relative,
                 0.03);
    }

    void theIndexFindsWhatAScanWould()
    {
        std::mt19937 dice(1);
        const auto word = [&](std::string_view letters) {
            std::string text(dice() % 6, ' ');
            for (char &c : text)
                c = letters[dice() % letters.size()];
            return text;
        };
        RuleList rules;
        for (int i = 0; i < 500; ++i)
            rules.push_back({word("ab**?"), i % 2 ? "*" : word("ab*"), i % 3 ? "*" : word("ab*")});
        for (int i = 0; i < 500; ++i) {
            const SeriesKey key{word("ab"), word("ab"), word("ab")};
            std::vector<const Rule *> scanned;
            for (const Rule &rule : rules) {
                if (matchesGlob(rule.benchmark, key.benchmark)
                    && matchesGlob(rule.metric, key.metric)
                    && matchesGlob(rule.machine, key.machine))
                    scanned.push_back(&rule);
            }
            QVERIFY(rules.matching(key) == scanned);
        }
    }

    void aNameHasFewCandidatesAmongManyGlobs()
    {
        for (const char *form : {"m/%1/x", "m/%1/*", "*/%1/x", "m/*%1/x", "*/%1/*"}) {
            GlobIndex index;
            for (std::size_t i = 1000; i < 3000; ++i)
                index.add({QString(form).arg(i).toStdString(), "latency", "*"}, i);
            QVERIFY2(index.candidatesFor({"m/2500/x", "latency", "m"}).size() < 20, form);
        }
    }

    void aliasesLeadToTheLastName()
    {
        const auto aliasesOf = [](const std::string &lines) {
            return parseConfig("[aliases]\n" + lines, "a.toml").rules.aliases;
        };
        for (const auto &[former, present] : aliasesOf("a = 'c'\nb = 'a'\nc = 'd'\nd = 'e'"))
            QCOMPARE(present, "e");
        VERIFY_CONTAINS(errorOf([&] { aliasesOf("a = 'b'\nb = 'c'\nc = 'b'"); }), "circle");
    }

    void manyGoldensKeepTheirPlacesAndFaults()
    {
        std::string lines;
        for (int i = 0; i < 2000; ++i)
            lines += fmt::format("b{0}.size.m = {{ value = {0}, reason = '{0}' }}\n", i);
        const std::string spanning =
            "z.size.m = { value = 1, reason = '''" + lines.substr(0, 20'000) + "''' }\n";
        QCOMPARE(readGoldensToml(spanning, "g").size(), 1U);
        QCOMPARE(readGoldensToml(lines, "g").size(), 2000U);
        for (const Golden &golden : readGoldensToml(lines, "g")) {
            QCOMPARE("b" + lines.substr(golden.place.offset, golden.place.length),
                     golden.key.benchmark);
            QCOMPARE(lines.substr(golden.reasonPlace->offset + 1, golden.reason.size()),
                     golden.reason);
        }
        for (const char *fault : {"b0.size.m = { value = 1 }", "c.size.m = { value = 'x' }"})
            VERIFY_CONTAINS(errorOf([&] { readGoldensToml(lines + fault, "g"); }), "g:2001:");
    }

    void deepNestingIsRefused_data()
    {
        QTest::addColumn<QString>("line");
        const QString key = QString("a.").repeated(200'000) + "a";
        QTest::newRow("key") << key + " = 1";
        QTest::newRow("quoted key") << QString("\"=\" . '#' . ").repeated(100'000) + "a = 1";
        QTest::newRow("header") << "[" + key + "]";
        QTest::newRow("header of a list") << "[[" + key + "]]";
        QTest::newRow("key in braces") << "x = { y = '''a'''', z = \"\\\"\", " + key + " = 1 }";
        QTest::newRow("lists") << "x = " + QString("[").repeated(200'000);
        QTest::newRow("tables") << "x = " + QString("{a.a = ").repeated(200'000);
    }

    void deepNestingIsRefused()
    {
        QFETCH(QString, line);
        const std::string text = "# It's deep.\n" + line.toStdString();
        VERIFY_CONTAINS(errorOf([&] { parseConfig(text, "a.toml"); }), "a.toml:2: this is nested");
        VERIFY_CONTAINS(errorOf([&] { readGoldensToml(text, "g"); }), "g:2: this is nested");
    }

    void dotsInTextsAndCommentsAreNoNesting()
    {
        const std::string dots = std::string(100, '.') + std::string(100, '[');
        for (const char *quote : {"'", "\"", "'''", "\"\"\""})
            QCOMPARE(parseConfig(fmt::format("name = {0}{1}{0} # {1}", quote, dots), "a").name,
                     dots);
    }

    void aKernelsExtentIsWhole()
    {
        const char *toml = "[[kernels]]\nfile = 'a'\nentry = 'a'\ngrid = [5e58]\nblock = [1]";
        VERIFY_CONTAINS(errorOf([&] { parseSuites(toml, "a.toml"); }), "a.toml:4");
    }

    void faultsNameTheirLine()
    {
        const Sandbox sandbox;
        const auto faultOf = [&](const char *toml) {
            sandbox.write("benchtrail.toml", toml);
            return errorOf([] { findProject("."); });
        };
        VERIFY_CONTAINS(
            faultOf("\nsorce = \".\""),
            R"(benchtrail.toml:2: "sorce" is not a known key; the nearest is "source")");
        VERIFY_CONTAINS(faultOf("[[rules]]\nrelative = 3"),
                        ":2: \"relative\" must be a percentage");
        VERIFY_CONTAINS(faultOf("\n\nname = "), "benchtrail.toml:3:");
    }
};

REGISTER_TEST(ConfigTest);
#include "ConfigTest.moc"
