#include "model/base/Limits.h"
#include "model/base/Files.h"
#include "model/base/Process.h"
#include "tests/support/Commands.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;
namespace fs = std::filesystem;

/// Huge or hostile input is refused in bounded memory, and cannot write outside the project.
class LimitsTest : public QObject
{
    Q_OBJECT

private slots:
    void aRefusalNeedsLessThanAGigabyte_data()
    {
        QTest::addColumn<QString>("makeFile");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *name, const char *script, std::size_t count,
                            const char *message) {
            QTest::newRow(name) << QString(script).replace("COUNT", QString::number(count))
                                << message;
        };
        row("size", "truncate -s COUNT file", 16 * limits::fileBytes, "larger than 256 MiB");
        row("expansion", "yes | head -c COUNT | gzip >a.gz; cp a.gz b.gz; tar cf file a.gz b.gz",
            limits::fileBytes * 2 / 3, "the archive expands");
        row("nested archives",
            "echo x >f; for i in $(seq COUNT); do tar cf f.$i.tar f*; done; mv f.COUNT.tar file",
            limits::archiveDepth + 1, "nested more than 3 deep");
        row("nesting", "yes '{\"a\":' | head -n COUNT >file", 10'000'000,
            "nested more than 200 deep");
        row("values", "{ echo '{\"a\":['; yes 1, | head -n COUNT; echo '1]}'; } >file",
            2 * limits::jsonValues, "6,000,000 values");
        row("name", "{ echo benchmark,value; yes | tr -d '\\n' | head -c COUNT; echo ,1; } >file",
            10'000'000, "longer than 64 KiB");
        row("series", "{ echo benchmark,value; seq COUNT | sed 's/$/,1/'; } >file",
            limits::series + 1, "1,000,000 series");
        row("results", "{ echo benchmark,value; yes a,1 | head -n COUNT; } >file",
            limits::results + 1, "2,000,000 results");
        row("commits", "{ echo commit,benchmark,value; seq COUNT | sed 's/$/,a,1/'; } >file",
            limits::results + 1, "2,000,000 results");
        row("wide rows", "{ echo 'benchmark,time (ms)'; yes a,1 | head -n COUNT; } >file",
            6 * limits::results, "2,000,000 results");
        row("wide commits", "{ echo commit,a,b; seq COUNT | sed 's/$/,1,1/'; } >file",
            limits::results / 2 + 1, "2,000,000 results");
        row("kernels",
            "{ echo Name,Calls,TotalDurationNs,AverageNs; seq COUNT | sed 's/$/,1,1,1/'; } >file",
            3 * limits::series, "1,000,000 series");
    }

    void aRefusalNeedsLessThanAGigabyte()
    {
#ifdef BENCHTRAIL_SANITIZED
        QSKIP("the sanitizer itself maps more than a gigabyte");
#endif
        QFETCH(QString, makeFile);
        QFETCH(QString, message);
        const Sandbox sandbox;
        const ProcessOutcome outcome =
            runScript(makeFile.toStdString() + "; ulimit -v 1000000; \"$0\" import file");
        VERIFY_CONTAINS(outcome.err, message.toStdString());
        QCOMPARE(outcome.exitCode, 2);
    }

    void runningOutOfMemoryIsReported()
    {
#ifdef BENCHTRAIL_SANITIZED
        QSKIP("the sanitizer itself maps more than the limit");
#endif
        const Sandbox sandbox;
        const ProcessOutcome outcome =
            runScript("{ echo commit,benchmark,value; seq 900000 | sed 's/$/,a,1/'; } >file; "
                      "ulimit -d 150000; \"$0\" import file");
        VERIFY_CONTAINS(outcome.err, "not enough memory");
        QCOMPARE(outcome.exitCode, 3);
    }

    void aDeepKeyIsBadInput_data()
    {
        QTest::addColumn<QString>("file");
        QTest::newRow("config") << "benchtrail.toml";
        QTest::newRow("goldens") << "benchtrail.goldens.toml";
    }

    void aDeepKeyIsBadInput()
    {
        QFETCH(QString, file);
        const Sandbox sandbox;
        sandbox.write(file.toStdString(), QString("a.").repeated(200'000).toStdString() + "a = 1");
        const ProcessOutcome outcome = runScript("\"$0\" accept --set unet:latency:m=1s");
        VERIFY_CONTAINS(outcome.err, file.toStdString() + ":1: this is nested");
        QCOMPARE(outcome.exitCode, 2);
    }

    void namesFromFilesNeverBecomePaths()
    {
        const Sandbox sandbox;
        sandbox.write("project/in/a.csv",
                      "commit,machine,benchmark,value\n../../c,../../m,../../b,1\n");
        const ProcessOutcome outcome = runScript(
            "cd project && touch benchtrail.toml && tar cPf a.tar --transform "
            "'s,^in,../../out,' in/a.csv && git init "
            "-q --bare team.git"
            " && \"$0\" import a.tar && \"$0\" publish team.git && git -C team.git ls-tree "
            "-r --name-only benchtrail-results >tree");
        QVERIFY2(outcome.succeeded(), outcome.err.c_str());
        // The sandbox holds only `project` and its own config.
        QCOMPARE(std::distance(fs::directory_iterator("."), {}), 2);
        QVERIFY(!fs::exists("../out"));
        QCOMPARE(readFile("project/tree").find(".."), std::string::npos);
    }

    void aConfigCannotPassOptionsToGit()
    {
        const Sandbox sandbox;
        ScratchRepository("remote.git")
            .commit("data", "abc1234", {{"a.json", benchmarkJson({{"a", 1}})}});
        const std::string url = "file://" + (sandbox.path() / "remote.git").string();
        const std::string option = "--upload-pack=touch$IFS${PROOF};@:";
        qputenv("PROOF", (sandbox.path() / "proof").c_str());
        for (const auto &[path, ref] :
             {std::pair(url, option), std::pair(option, std::string("data"))}) {
            sandbox.write("benchtrail.toml",
                          fmt::format("[team]\npath = '{}'\nref = '{}'\n", path, ref));
            QCOMPARE(sandbox.run({"sync"}).exitCode, 2);
            QVERIFY(sandbox.run({"publish"}).exitCode >= 2);
            QVERIFY(!fs::exists("proof"));
        }
    }
};

REGISTER_TEST(LimitsTest);
#include "LimitsTest.moc"
