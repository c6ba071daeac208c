#include "model/base/Text.h"
#include "tests/support/Commands.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Signals.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

constexpr unsigned seeds = 12;

/// Returns the CSV rows of a seeded history with steps, drifts and outliers. Every value is
/// multiplied by `factor`.
std::vector<std::string> historyRows(unsigned seed, double factor = 1, const char *unit = "ms")
{
    std::mt19937 dice(seed);
    std::vector<Stretch> stretches;
    for (double level = 100; stretches.size() < 6;) {
        const double next = level * (0.8 + static_cast<double>(dice() % 400) / 1000);
        stretches.push_back(
            {20 + static_cast<int>(dice() % 80), level, dice() % 4 == 0 ? next : 0});
        level = next;
    }
    std::vector<std::string> rows;
    for (const double value : noisySeries(stretches, 0.01, seed))
        rows.push_back(fmt::format("c{},{},a,{},{}\n", rows.size(), 1700000000 + rows.size(),
                                   value * factor * (dice() % 50 == 0 ? 1.4 : 1), unit));
    return rows;
}

/// Imports the rows, split over this number of files, and returns the fields of the findings that
/// do not depend on the unit.
std::string findingsOf(const std::vector<std::string> &rows, std::size_t files = 1)
{
    Sandbox sandbox;
    for (std::size_t file = 0; file < files; ++file) {
        const auto boundary = [&](std::size_t index) {
            return rows.begin() + static_cast<std::ptrdiff_t>(rows.size() * index / files);
        };
        sandbox.importCsv("commit,date,benchmark,value,unit\n"
                          + joined({boundary(file), boundary(file + 1)}, ""));
    }
    const QJsonValue findings = sandbox.json({"findings"}).value("findings");
    std::string description;
    for (const char *field :
         {"type", "direction", "previous_commit", "commit", "change", "provisional", "recovered"})
        description += fields(findings, field);
    return description;
}

} // namespace

/// Properties of findings and comparisons that must hold for any history, checked on seeded random
/// ones.
class PropertiesTest : public QObject
{
    Q_OBJECT

private slots:
    void scaleAndUnitChangeNoFinding()
    {
        for (unsigned seed = 0; seed < seeds; ++seed) {
            const std::string findings = findingsOf(historyRows(seed));
            QVERIFY(!findings.empty());
            QCOMPARE(findingsOf(historyRows(seed, 0.0371)), findings);
            QCOMPARE(findingsOf(historyRows(seed, 1000, "us")), findings);
        }
    }

    void importOrderChangesNothing()
    {
        for (unsigned seed = 0; seed < seeds; ++seed) {
            std::vector<std::string> rows = historyRows(seed);
            const std::string findings = findingsOf(rows);
            QCOMPARE(findingsOf(rows, 9), findings);
            std::shuffle(rows.begin(), rows.end(), std::mt19937(seed));
            QCOMPARE(findingsOf(rows, 4), findings);
        }
    }

    void aRunComparedWithItselfIsUnchanged()
    {
        for (unsigned seed = 0; seed < seeds; ++seed) {
            Sandbox sandbox;
            const std::vector<std::string> rows = historyRows(seed);
            sandbox.importCsv("commit,date,benchmark,value,unit\n" + joined(rows, ""));
            for (std::size_t i = seed; i < rows.size(); i += 41) {
                const std::string commit = fmt::format("c{}", i);
                QCOMPARE(fields(comparedRows(sandbox, {commit, commit}), "verdict"), "unchanged");
            }
        }
    }
};

REGISTER_TEST(PropertiesTest);
#include "PropertiesTest.moc"
