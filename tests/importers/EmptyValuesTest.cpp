#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

using namespace benchtrail;
using namespace benchtrail::test;

class EmptyValuesTest : public QObject
{
    Q_OBJECT

private slots:
    void onlyTheirRowIsLeftOut_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("plain") << "benchmark,value,status\na,1,\nb,,\nc,3,\n";
        QTest::newRow("said to be ok") << "benchmark,value,status\na,1,ok\nb,,ok\nc,3,ok\n";
        QTest::newRow("spreadsheet") << "benchmark,value\na,1\nb,#N/A\nc,3\n";
        QTest::newRow("wide") << "benchmark,time (ms)\na,1\nb,\nc,3\n";
        QTest::newRow("null")
            << "{\"benchmark\":\"a\",\"value\":1}\n{\"benchmark\":\"c\",\"value\":3}\n"
               "{\"benchmark\":\"b\",\"value\":null}\n";
        QTest::newRow("no key")
            << "{\"benchmark\":\"a\",\"value\":1}\n{\"benchmark\":\"c\",\"value\":3}\n"
               "{\"benchmark\":\"b\"}\n";
        QTest::newRow("trace") << "Kernel_Name,Start_Timestamp,End_Timestamp\na,1,2\nb,3,\nc,4,6\n";
        QTest::newRow("statistics")
            << "Name,Calls,TotalDurationNs,AverageNs\na,1,2,2\nb,0,0,\nc,1,3,3\n";
        QTest::newRow("SYCL")
            << "TestCase,Median,Type\na,1,[CPU],[us]\nb,,[CPU],[us]\nc,3,[CPU],[us]\n";
    }

    void onlyTheirRowIsLeftOut()
    {
        QFETCH(QString, text);
        const Sandbox sandbox;
        sandbox.write("file", text.toStdString());
        const Outcome outcome = sandbox.run({"import", "file", "--commit", "v1"});
        VERIFY_CONTAINS(outcome.err, "file:3: the value is empty, so the row is left out");
        QCOMPARE(outcome.exitCode, 0);
        QVERIFY(sandbox.exported("benchmark").starts_with('a'));
        QVERIFY(sandbox.exported("benchmark").ends_with('c'));
        QCOMPARE(sandbox.exported("benchmark").find('b'), std::string::npos);
    }

    void manyMakeOneWarning()
    {
        const Sandbox sandbox;
        sandbox.write("file", "benchmark,value\na,1\nb,\nc,\nd,\ne,\nf,\ng,\nh,\n");
        VERIFY_CONTAINS(sandbox.run({"import", "file"}).err, "6 other rows: lines 4, 5, 6, 7, …");
    }

    void aFileWithNoValueIsRefused()
    {
        const Sandbox sandbox;
        sandbox.write("file", "benchmark,value\na,\nb,\n");
        const Outcome outcome = sandbox.run({"import", "file"});
        VERIFY_CONTAINS(outcome.err, "file:2: the value is empty, and no other row has one");
        QCOMPARE(outcome.exitCode, 2);
    }
};

REGISTER_TEST(EmptyValuesTest);
#include "EmptyValuesTest.moc"
