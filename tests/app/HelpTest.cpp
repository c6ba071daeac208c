#include "model/base/Text.h"
#include "tests/support/Commands.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

using namespace benchtrail;
using namespace benchtrail::test;

class HelpTest : public QObject
{
    Q_OBJECT

private slots:
    void helpOpensWithWhatANewcomerNeeds()
    {
        const Sandbox sandbox;
        QVERIFY(QString::fromStdString(sandbox.run({"--help"}).out)
                    .contains(QRegularExpression(
                        "Start here:\n  demo .*\n  compare .*\n  import .*\n\n")));
        QCOMPARE(sandbox.run({"help", "ci"}).out, sandbox.run({"ci", "--help"}).out);
    }

    void helpExplainsItsTermsInWrappedLines()
    {
        const Sandbox sandbox;
        const std::string help = sandbox.run({"triage", "--help"}).out;
        VERIFY_CONTAINS(help, "An incident groups the changes");
        for (const std::string_view line : split(help, '\n'))
            QVERIFY2(line.size() <= 100, std::string(line).c_str());
    }

    void aMistypedNameGetsASuggestion_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("meant");
        for (const auto &[command, meant] : std::vector<std::pair<const char *, const char *>>{
                 {"comapre c1", "compare"},
                 {"--verison", "--version"},
                 {"compare c1 --mardown", "--markdown"},
                 {"compare --fail-on=regresion c1", "regression"},
                 {"series sdxl/unte", "sdxl/unet"},
                 {"findings sdlx/*", "sdxl/unet"},
                 {"export UNET", "sdxl/unet"},
                 {"backtest sdxl/unett", "sdxl/unet"},
                 {"accept c1 sdxl/uent", "sdxl/unet"},
                 {"sweep * c1 --x N --machine MI300", "mi300"},
                 {"forget --machine mi30", "mi300"},
                 {"compare c1 --across machine=mi300,w790", "w7900"}})
            QTest::newRow(command) << command << meant;
    }

    void aMistypedNameGetsASuggestion()
    {
        QFETCH(const QString, command);
        QFETCH(const QString, meant);
        Sandbox sandbox;
        sandbox.importCsv("commit,machine,benchmark,value,unit\nc1,mi300,sdxl/"
                          "unet,1,ms\nc1,w7900,sdxl/unet,2,ms\n");
        std::vector<std::string> arguments = toStdStrings(command.split(' '));
        VERIFY_CONTAINS(sandbox.run(arguments).err, "Did you mean " + meant.toStdString() + "?");
    }

    void aMistypedMachineIsWhyThereIsNoBaseline()
    {
        Sandbox sandbox;
        sandbox.importCsv("commit,machine,benchmark,value,unit\nc1,mi300,a,1,ms\n");
        sandbox.write("head.csv", "benchmark,value,unit\na,1,ms\n");
        VERIFY_CONTAINS(sandbox.run({"compare", "head.csv", "--machine", "mi-300"}).out,
                        "did you mean `mi300`");
    }

    void aPartOfSeveralNamesSuggestsTheShortest()
    {
        Sandbox sandbox;
        sandbox.importCsv(
            "commit,benchmark,value,unit\nc1,sdxl/punet_int8,1,ms\nc1,sdxl/unet,2,ms\n");
        VERIFY_CONTAINS(sandbox.run({"findings", "unet"}).err, "Did you mean sdxl/unet?");
    }

    void aNameLikeNoOtherGetsNoSuggestion()
    {
        const Sandbox sandbox;
        const Outcome outcome = sandbox.run({"xylophone"});
        QCOMPARE(outcome.exitCode, 2);
        QVERIFY(!contains(outcome.err, "Did you mean"));
    }
};

REGISTER_TEST(HelpTest);
#include "HelpTest.moc"
