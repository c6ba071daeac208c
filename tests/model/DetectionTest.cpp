#include "model/triage/Detection.h"
#include "tests/support/Signals.h"
#include "tests/support/Test.h"

#include <algorithm>
#include <cmath>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

const Series latency{.key = {"unet", "latency", "m"}, .unit = "s", .better = Better::Lower};

std::vector<Change> changesOf(const std::vector<double> &values, const Series &series = latency)
{
    return detectChanges(values, series, {}).changes;
}

} // namespace

class DetectionTest : public QObject
{
    Q_OBJECT

private slots:
    void steadySeriesAddUpToSilence()
    {
        std::size_t firm = 0;
        for (unsigned seed = 0; seed < 100; ++seed) {
            for (const Change &change : changesOf(noisySeries({{300, 100}}, 0.02, seed)))
                firm += change.provisional ? 0 : 1;
        }
        QVERIFY2(firm <= 1, std::to_string(firm).c_str());
    }

    void placesAStepAndIgnoresOutliers()
    {
        std::vector<double> values = noisySeries({{60, 100}, {60, 109}}, 0.01);
        values[20] = 180;
        values[90] = 40;
        const std::vector<Change> changes = changesOf(values);
        QCOMPARE(changes.size(), 1U);
        QCOMPARE(changes[0].index, 60U);
        QVERIFY(std::abs(changes[0].after / changes[0].before - 1.09) < 0.01);
        QVERIFY(!changes[0].provisional);
    }

    void aNewStepIsProvisionalUntilThreePointsFollow()
    {
        for (int after = 1; after <= 12; ++after) {
            const std::vector<Change> changes =
                changesOf(noisySeries({{20, 100}, {after, 130}}, 0.01));
            QCOMPARE(changes.size(), 1U);
            QCOMPARE(changes[0].index, 20U);
            QCOMPARE(changes[0].provisional, after <= 3);
        }
        QVERIFY(changesOf(noisySeries({{20, 100}, {1, 130}, {1, 100}}, 0.01)).empty());
    }

    void aSlowClimbIsOneDrift()
    {
        const std::vector<Change> changes =
            changesOf(noisySeries({{30, 100}, {40, 100, 122}, {30, 122}}, 0.005));
        QCOMPARE(changes.size(), 1U);
        QCOMPARE(changes[0].type, FindingType::Drift);
        QVERIFY(std::abs(changes[0].after / changes[0].before - 1.22) < 0.01);
    }

    void exactSeriesNeedNoHistory()
    {
        const Series dispatches{
            .key = {"unet", "dispatches", "m"}, .unit = "count", .kind = Kind::Exact};
        QCOMPARE(changesOf({1236, 1237}, dispatches),
                 std::vector<Change>({{FindingType::Step, 0, 1, 1236, 1237}}));
        const Series size{.key = {"unet", "size", "m"}, .unit = "B", .kind = Kind::Exact};
        QVERIFY(changesOf({1000, 1009}, size).empty());
        QCOMPARE(changesOf({1000, 1010}, size).at(0).type, FindingType::Step);
        QCOMPARE(changesOf({1000, 1006, 1012}, size),
                 std::vector<Change>({{FindingType::Drift, 0, 2, 1000, 1012}}));
    }

    void aStepIsFoundOnceWhereverWindowsMeet()
    {
        for (int at = 150; at < 420; at += 3) {
            const std::vector<Change> changes = changesOf(
                noisySeries({{at, 100}, {600 - at, 106}}, 0.005, static_cast<unsigned>(at)));
            QCOMPARE(changes.size(), 1U);
            QCOMPARE(changes[0].index, static_cast<std::size_t>(at));
        }
    }

    void aLuckyRunIsNoChange()
    {
        const Series rate{.key = {"a", "throughput", "m"}, .unit = "1/s", .better = Better::Higher};
        QVERIFY(changesOf({4455, 5259, 9129, 4485}, rate).empty());
        QVERIFY(changesOf({4400, 4700, 4500, 4900, 4455, 5259, 9129, 4485}, rate).empty());
    }

    void aLargeStepDoesNotHideTheNext()
    {
        const std::vector<Change> changes =
            changesOf(noisySeries({{30, 100}, {10, 150}, {1, 165}}, 0.007));
        QCOMPARE(changes.size(), 2U);
        QCOMPARE(changes[0].index, 30U);
        QCOMPARE(changes[1].index, 40U);
    }

    void aClimbWithNoLevelAroundItIsADriftToo()
    {
        for (const double noise : {0.0, 0.002}) {
            const std::vector<Change> changes =
                changesOf(noisySeries({{41, 100 / 1.005, 122.08}}, noise));
            QCOMPARE(changes.size(), 1U);
            QCOMPARE(changes[0].type, FindingType::Drift);
            QVERIFY(std::abs(changes[0].after / changes[0].before - 1.22) < 0.015);
        }
    }

    void twoLevelRoundedAndCorrelatedNoiseAreNoChanges()
    {
        std::size_t firm = 0;
        for (unsigned seed = 0; seed < 40; ++seed) {
            const std::vector<double> noise = noisySeries({{300, 1}}, 0.02, seed);
            const std::vector<double> coin = noisySeries({{300, 1}}, 1, seed + 100);
            std::vector<double> twoLevel;
            std::vector<double> rounded;
            std::vector<double> correlated;
            for (std::size_t i = 0; i < noise.size(); ++i) {
                twoLevel.push_back(noise[i] * (coin[i] > 1.5 ? 1.3 : 1));
                rounded.push_back(std::round(noise[i] * 15.3) / 10);
                correlated.push_back(noise[i] * std::pow(i > 0 ? correlated.back() : 1, 0.6));
            }
            for (const std::vector<double> &values : {twoLevel, rounded, correlated})
                firm += static_cast<std::size_t>(
                    std::ranges::count(changesOf(values), false, &Change::provisional));
        }
        QVERIFY2(firm <= 3, std::to_string(firm).c_str()); // in 36,000 points
    }
};

REGISTER_TEST(DetectionTest);
#include "DetectionTest.moc"
