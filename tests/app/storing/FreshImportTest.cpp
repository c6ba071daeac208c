#include "model/base/Text.h"
#include "tests/app/storing/RandomProject.h"
#include "tests/support/Answers.h"
#include "tests/support/Commands.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

constexpr int checksInSeed = 12;
constexpr int stepsInCheck = 3;
constexpr int shortHistory = 30;
/// Long enough to span several stored blocks of points, and for detection to save a checkpoint.
constexpr int longHistory = 450;

using Answers = std::map<std::string, std::string>;

/// Returns what several commands and the `points` view answer, keyed by a name for each question.
Answers answersOf(const Sandbox &sandbox, const std::string &base, const std::string &head)
{
    Answers answers = {{"export and series", storedAnswers(sandbox)}};
    for (const std::vector<std::string> &command :
         std::vector<std::vector<std::string>>{{"findings", "--json"},
                                               {"compare", head, "--json"},
                                               {"compare", base, head, "--json"}})
        answers[joined(command, " ")] = outputOf(sandbox, command);
    // The query sorts by `position` but does not select it, since only its order is promised.
    answers["the view"] = runSql(databaseFile, R"sql(
        SELECT benchmark, metric, machine, unit, commit_name, subject, on_main, status, value, samples
        FROM points ORDER BY benchmark, metric, machine, unit, position, commit_name)sql");
    return answers;
}

void requireSame(const Answers &answers, const Answers &fresh)
{
    for (const auto &[question, answer] : answers) {
        const std::vector<std::string_view> lines = split(answer, '\n');
        const std::vector<std::string_view> freshLines = split(fresh.at(question), '\n');
        const auto [line, freshLine] = std::ranges::mismatch(lines, freshLines);
        if (line != lines.end() || freshLine != freshLines.end())
            throw std::runtime_error(fmt::format(
                "{}, line {}:\n   got: {}\n fresh: {}", question, line - lines.begin() + 1,
                line == lines.end() ? "" : *line, freshLine == freshLines.end() ? "" : *freshLine));
    }
}

void requireAsFresh(RandomProject &project)
{
    const std::string base = project.anyCommit();
    const std::string head = project.anyCommit();
    const Answers answers = answersOf(project.sandbox(), base, head);
    const Sandbox fresh;
    project.ledger().importAfresh(fresh);
    requireSame(answers, answersOf(fresh, base, head));
}

} // namespace

/// After any sequence of imports, forgets and config changes, the database must answer as a fresh
/// import of the remaining runs would.
class FreshImportTest : public QObject
{
    Q_OBJECT

private slots:
    /// Set BENCHTRAIL_SEEDS to a number above 16 for a longer search.
    void anyStepsEndAsAFreshImportWould_data()
    {
        QTest::addColumn<int>("seed");
        const int asked = qEnvironmentVariableIntValue("BENCHTRAIL_SEEDS");
        for (int seed = 1; seed <= (asked > 0 ? asked : 16); ++seed)
            QTest::addRow("seed-%d", seed) << seed;
    }

    void anyStepsEndAsAFreshImportWould()
    {
        QFETCH(int, seed);
        const bool hasSource = seed % 3 == 0;
        RandomProject project(static_cast<unsigned>(seed),
                              seed % 4 == 0 ? longHistory : shortHistory, hasSource);
        try {
            project.importHistory();
            QVERIFY(!project.sandbox().json({"findings"}).value("findings").toArray().isEmpty());
            for (int check = 0; check < checksInSeed; ++check) {
                for (int step = 0; step < stepsInCheck; ++step)
                    project.takeStep();
                requireAsFresh(project);
            }
            QCOMPARE(project.sandbox().run({"doctor"}).exitCode, 0);
        } catch (const std::runtime_error &fault) {
            // Qt Test would cut a message of this length short.
            std::cout << "The steps of seed " << seed << ":\n" << project.steps() << std::flush;
            QFAIL(fault.what());
        }
    }
};

REGISTER_TEST(FreshImportTest);
#include "FreshImportTest.moc"
