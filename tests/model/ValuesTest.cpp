#include "model/base/Text.h"
#include "model/results/Commit.h"
#include "model/results/Numbers.h"
#include "model/results/Units.h"
#include "tests/support/Test.h"

using namespace benchtrail;
using namespace benchtrail::test;

class ValuesTest : public QObject
{
    Q_OBJECT

private slots:
    void reducesUnitsToTheirBase_data()
    {
        QTest::addColumn<QString>("base");
        QTest::addColumn<double>("factor");
        QTest::newRow("ms") << "s" << 1e-3;
        QTest::newRow("\u00b5s") << "s" << 1e-6;
        QTest::newRow("\u03bcs") << "s" << 1e-6;
        QTest::newRow("usec") << "s" << 1e-6;
        QTest::newRow("ns/iter") << "s" << 1e-9;
        QTest::newRow("MiB") << "B" << 1048576.0;
        QTest::newRow("kB") << "B" << 1e3;
        QTest::newRow("bw GB/s") << "B/s" << 1e9;
        QTest::newRow("TFLOP/s") << "FLOP/s" << 1e12;
        QTest::newRow("GFLOPS") << "FLOP/s" << 1e9;
        QTest::newRow("iter/sec") << "1/s" << 1.0;
        QTest::newRow("ops/ms") << "1/s" << 1e3;
        QTest::newRow("Gb/s") << "Gb/s" << 1.0;
        QTest::newRow("M keys/sec") << "M keys/sec" << 1.0;
        QTest::newRow("instr") << "instr" << 1.0;
    }

    void reducesUnitsToTheirBase()
    {
        QFETCH(QString, base);
        QFETCH(double, factor);
        const Unit unit = parseUnit(QTest::currentDataTag());
        QCOMPARE(unit.base, base.toStdString());
        QCOMPARE(unit.toBase(1) / factor, 1.0);
    }

    void namesAndDirectsMetricsByUnit()
    {
        QCOMPARE(metricOfUnit("token/s"), "throughput");
        QCOMPARE(metricOfUnit("B/s"), "bandwidth");
        QCOMPARE(metricOfUnit("instr"), "value");
        QCOMPARE(impliedBetter("throughput", "token/s"), Better::Higher);
        QCOMPARE(impliedBetter("compile_time", "s"), Better::Lower);
        QCOMPARE(impliedBetter("score", ""), Better::None);
        QCOMPARE(impliedKind("size", "B"), Kind::Exact);
        QCOMPARE(impliedKind("peak_memory", "B"), Kind::Noisy);
    }

    void readsTheSpellingsOfOneInstant()
    {
        for (const char *text :
             {"2025-03-04T05:06:07Z", "2025-03-04 05:06:07", "2025-03-04T07:06:07+02:00",
              "2025.03.04 6:06:07 +0100", "20250304_050607", "1741064767", "1741064767000",
              "Tue, 04 Mar 2025 05:06:07 +0000"})
            QCOMPARE(isoTime(parseTime(text).value_or(Time())), "2025-03-04T05:06:07Z");
        for (const char *text : {"03/04/2025", "2025-13-01", "45720", "yesterday"})
            QVERIFY2(!parseTime(text), text);
    }

    void globsCrossSlashesAndTakeBracketsLiterally()
    {
        QVERIFY(matchesGlob("sdxl*", "sdxl/unet/fp16"));
        QVERIFY(matchesGlob("*[f16]", "gemm[f16]"));
        QVERIFY(!matchesGlob("sdxl", "sdxl/unet"));
    }

    void buildNumbersAreNoHashes()
    {
        QVERIFY(abbreviates("1234567", "1234567abc"));
        QVERIFY(!abbreviates("1234567", "12345678"));
    }

    void showsNumbersInTheUnitThatReadsBest()
    {
        QCOMPARE(formatValue(0.255, "s"), "255.0 ms");
        QCOMPARE(formatValue(0.99999, "s"), "1.000 s");
        QCOMPARE(formatValue(2'280'000, "B"), "2.280 MB");
        QCOMPARE(formatValue(1236, "count"), "1,236");
        QCOMPARE(formatTransition(990e-6, 1.01e-3, "s"), "0.9900 → 1.010 ms");
        QCOMPARE(formatChange(1.8e-9, 2.2e-9, "s"), "▲ +22.2%");
        QCOMPARE(formatChange(1236, 1301, "count"), "▲ +65 (+5.3%)");
        QCOMPARE(formatChange(0, 4, "count"), "▲ +4 (from 0)");
    }

    void elidesAndQuotesWithoutBreakingText()
    {
        QCOMPARE(elided("äöüäöüäöü", 5), "äö…öü");
        QCOMPARE(shellQuoted("it's $HOME"), R"('it'\''s $HOME')");
        QCOMPARE(printable("a\x1b[2J\nb"), "a [2J b");
    }
};

REGISTER_TEST(ValuesTest);
#include "ValuesTest.moc"
