#include "model/base/Text.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Signals.h"
#include "tests/support/Test.h"

#include <cmath>
#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

/// A project with synthetic series. Its commits are named `c0`, `c1` and so on, an hour apart.
struct Histories : Sandbox
{
    std::string csv = "commit,date,benchmark,value,unit\n";
    unsigned seed = 0;

    void add(const std::string &name, const std::vector<Stretch> &stretches, double noise = 0.005)
    {
        const std::vector<double> values = noisySeries(stretches, noise, ++seed);
        for (std::size_t i = 0; i < values.size(); ++i)
            csv += fmt::format("c{},2025-01-{:02}T{:02}:00:00Z,{},{},ms\n", i, 1 + i / 24, i % 24,
                               name, values[i]);
    }

    /// Imports the series that were added, runs `triage`, and returns the open incidents.
    QJsonArray openIncidents(std::vector<std::string> arguments = {})
    {
        importCsv(csv);
        arguments.insert(arguments.begin(), "triage");
        QJsonArray incidents;
        for (const auto &incident : json(arguments).value("incidents").toArray()) {
            if (incident.toObject()["open"].toBool())
                incidents.append(incident);
        }
        return incidents;
    }
};

} // namespace

/// Which findings become open incidents, how they are grouped, and in which order `triage` lists
/// them.
class AgendaTest : public QObject
{
    Q_OBJECT

private slots:
    void theEndOfADipIsNoRegression()
    {
        Histories project;
        project.add("a", {{40, 100}, {8, 1}, {30, 100}});
        QCOMPARE(project.openIncidents().size(), 0);
        const QJsonValue findings = project.json({"findings"})["findings"];
        QCOMPARE(fields(findings, "dip"), "true true");
        QCOMPARE(fields(findings, "suspicious"), "false true");
        VERIFY_CONTAINS(project.run({"triage"}).out, "suspicious dip");
    }

    void aDipHidesNoRegression()
    {
        Histories project;
        project.add("endsWorse", {{40, 100}, {8, 1}, {42, 130}});
        project.add("wasWorse", {{20, 100}, {40, 150}, {8, 1}, {22, 150}});
        project.add("lostAGain", {{30, 100}, {40, 70}, {20, 100}});
        project.add("relanded", {{55, 100}, {20, 140}, {6, 100}, {9, 140}});
        QStringList commits =
            QString::fromStdString(fields(project.openIncidents(), "commit")).split(' ');
        commits.sort();
        QCOMPARE(commits.join(' '), "c20 c48 c70 c81");
        const QJsonValue ofEnd = project.json({"findings", "endsWorse"}).value("findings")[0];
        QVERIFY(std::abs(ofEnd["change"].toDouble() - 0.3) < 0.02);
    }

    void anUnstableSeriesIsReportedOnceAndItsLaterStepIsAnIncident()
    {
        Histories project;
        std::vector<Stretch> stretches;
        for (const int length : {30, 12, 25, 5, 40, 18, 9, 33, 22, 38, 7, 27, 34})
            stretches.push_back({length, stretches.size() % 2 == 0 ? 65.0 : 87.0});
        stretches.push_back({20, 130});
        project.add("a", stretches);
        QCOMPARE(fields(project.openIncidents(), "commit"), "c300");
        QCOMPARE(project.json({"triage", "--all"})["incidents"].toArray().size(), 1);
        QCOMPARE(fields(project.json({"series"})["series"], "unstable"), "true");
        for (const std::string &text :
             {project.run({"triage"}).out, project.run({"triage", "minutes"}).out})
            QCOMPARE(QString::fromStdString(text).count("is unstable: it flipped"), 1);
    }

    void aFlipThatStaysIsARegression()
    {
        Histories project;
        project.add(
            "a", {{20, 65}, {15, 87}, {15, 65}, {15, 87}, {15, 65}, {15, 87}, {15, 65}, {90, 87}});
        QCOMPARE(fields(project.openIncidents(), "commit"), "c110");
    }

    void twoQuickFixesDoNotExcuseAThirdRegressionAndAPersonCanAddAFlip()
    {
        Histories project;
        project.add("a", {{60, 100}, {6, 200}, {60, 100}, {6, 200}, {60, 100}, {60, 200}});
        QCOMPARE(fields(project.openIncidents(), "commit"), "c192");
        project.json({"triage", "add", "a", "c126"});
        VERIFY_CONTAINS(fields(project.json({"triage", "--all"})["incidents"], "commit"), "c126");
    }

    void aLargeStepNeverHidesBehindASmallOneNearby()
    {
        Histories project;
        project.add("small", {{30, 100}, {30, 106}});
        project.add("large", {{33, 100}, {27, 150}}, 0.11);
        QCOMPARE(project.openIncidents().size(), 2);
    }

    void oneEventIsOneIncident()
    {
        Histories sharp;
        const std::vector<int> offsets = {-3, -1, 1, 2, 3};
        for (std::size_t i = 0; i < 20; ++i) {
            const int offset = i < offsets.size() ? offsets[i] : 0;
            sharp.add(fmt::format("s{}", i), {{50 + offset, 100}, {50 - offset, 112}});
        }
        const QJsonArray incidents = sharp.openIncidents();
        QCOMPARE(fields(incidents, "commit"), "c50");
        QCOMPARE(incidents[0]["findings"].toArray().size(), 20);
        VERIFY_CONTAINS(sharp.run({"triage", "report", "c50"}).out, "benchtrail compare c49 c50");
    }

    void faintStepsArePlacedTogether()
    {
        Histories project;
        for (int i = 0; i < 20; ++i)
            project.add(fmt::format("s{}", i), {{50, 100}, {50, 106}}, 0.025);
        QCOMPARE(fields(project.openIncidents(), "commit"), "c50");
        const QString placed =
            QString::fromStdString(fields(project.json({"findings"})["findings"], "commit"));
        QVERIFY(placed.count("c50") < 18);
    }

    void aSlightlyHighPointBeforeAFreshStepIsNotBlamed()
    {
        Histories project;
        project.add("a", {{40, 100}, {1, 103}, {2, 200}}, 0.002);
        QCOMPARE(fields(project.openIncidents(), "commit"), "c41");
    }

    void twoClearStepsCloseTogetherStayTwoIncidents()
    {
        Histories project;
        for (int i = 0; i < 10; ++i)
            project.add(fmt::format("s{}", i), {{50, 100}, {50, 112}});
        project.add("other", {{52, 100}, {48, 180}});
        QCOMPARE(fields(project.openIncidents(), "commit"), "c52 c50");
    }

    void freshBroadAndLargeComesFirstAndSinceNarrows()
    {
        Histories project;
        project.add("old", {{40, 100}, {100, 400}});
        project.add("small", {{70, 100}, {70, 105}});
        for (int i = 0; i < 5; ++i)
            project.add(fmt::format("s{}", i), {{138, 100}, {2, 300}});
        QCOMPARE(fields(project.openIncidents(), "commit"), "c138 c40 c70");
        QCOMPARE(fields(project.openIncidents({"--since", "c39"}), "commit"), "c138 c40 c70");
        QCOMPARE(fields(project.openIncidents({"--since", "c40"}), "commit"), "c138 c70");
        QCOMPARE(fields(project.openIncidents({"--all", "--since", "2025-01-05"}), "commit"),
                 "c138");
        const Outcome typo = project.run({"triage", "--since", "lately"});
        QCOMPARE(typo.exitCode, 2);
        VERIFY_CONTAINS(typo.err, "neither a known commit");
    }

    void aSmallFaintStepIsMinorUnlessARuleAsksForIt()
    {
        Histories project;
        project.add("a", {{100, 100}, {100, 104}}, 0.025);
        QCOMPARE(project.openIncidents().size(), 0);
        QCOMPARE(fields(project.json({"triage", "--all"})["incidents"], "minor"), "true");
        project.write("benchtrail.toml", "[[rules]]\nrelative = \"2%\"\n");
        QCOMPARE(project.openIncidents().size(), 1);
    }
};

REGISTER_TEST(AgendaTest);
#include "AgendaTest.moc"
