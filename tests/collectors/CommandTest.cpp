#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/store/sql/Database.h"
#include "tests/collectors/Tools.h"
#include "tests/support/Test.h"

using namespace benchtrail;
using namespace benchtrail::test;

namespace fs = std::filesystem;

class CommandTest : public QObject
{
    Q_OBJECT

    std::optional<Sandbox> m_box;
    std::optional<Environment> m_noGpu;

private slots:
    void init()
    {
        m_box.emplace();
        m_noGpu.emplace(cpuDouble(m_box->path(), 0));
        m_box->write("result.json", benchmarkJson({{"gemm", 2}}));
    }

    void cleanup()
    {
        m_noGpu.reset();
        m_box.reset();
    }

    void takesTheCommitAndKeepsADirtyTreeOffTheMainLine()
    {
        initRepository();
        const std::string commit = commitAll("First");
        const Outcome clean = m_box->run({"collect", "--json", "--", "cat", "result.json"});
        QCOMPARE(clean.json()["commit"].toString().toStdString(), commit);
        QCOMPARE(readFile(fs::path(clean.json()["raw"].toString().toStdString()) / "0000-cat.out"),
                 readFile("result.json"));
        m_box->write("result.json", benchmarkJson({{"gemm", 9}}));
        QVERIFY(
            m_box->run({"collect", "--json", "--", "cat", "result.json"}).json()["dirty"].toBool());
        QCOMPARE(m_box->exported("value"), "0.002 0.009");
        QCOMPARE(m_box->exported("on_main"), "true false");
        VERIFY_CONTAINS(m_box->exported("commit"), commit + " " + commit.substr(0, 9) + "-dirty");
    }

    void passesArgumentsAsTheyAreAndReadsPinsFromTheArtifact()
    {
        m_box->write("a b;$(c).json", readFile("result.json"));
        m_box->write("build/llvm.txt", "0123abc4567def\n");
        m_box->write("benchtrail.toml",
                     "[[suites]]\nname='s'\ncommand=['cp', 'a b;$(c).json', "
                     "'{output}']\npin_files.llvm='{build}/llvm.txt'\n"
                     "pin_commands.tool=['echo', 'Tool version 3.1.4 (optimised)']");
        m_box->json({"collect", "s"});
        QCOMPARE(m_box->exported("value"), "0.002");
        Database database(".benchtrail/results.db", IfMissing::Fail);
        const auto tag = [&](const std::string &key) {
            return database
                .value<std::string>(
                    "SELECT value FROM runs JOIN tags USING (tag_set_id) WHERE key = ?", key)
                .value_or("");
        };
        QCOMPARE(tag("llvm"), "0123abc4567def");
        QCOMPARE(tag("tool"), "3.1.4");
    }

    void retriesAndNeverTakesAStaleFile()
    {
        const std::string flaky = "[ -e tried ] && cat result.json || { touch tried; exit 1; }";
        QCOMPARE(m_box->run({"collect", "--retries", "1", "--", "sh", "-c", flaky}).exitCode, 0);
        m_box->write("benchtrail.toml",
                     "[[suites]]\nname='stale'\ncommand=['true']\noutput='result.json'");
        VERIFY_CONTAINS(m_box->run({"collect", "stale"}).err, "did not write");
        QCOMPARE(m_box->exported("status"), "ok failed");
    }

    void endsTheWholeGroupOnATimeOut()
    {
        const Outcome outcome = m_box->run(
            {"collect", "--timeout", "2s", "--", "sh", "-c", "sleep 300 & echo $! >child; wait"});
        VERIFY_CONTAINS(outcome.err, "ran out of time");
        QTRY_VERIFY(!isRunning("child"));
    }

    void namesWhatIsWrong()
    {
        QCOMPARE(m_box->run({"collect", "--", "no-such-program", "x"}).exitCode, 3);
        QCOMPARE(
            m_box->run({"collect", "--launcher", "false", "--", "cat", "result.json"}).exitCode, 3);
        VERIFY_CONTAINS(m_box->run({"collect", "--", "echo", "hello"}).err,
                        "holds no results in a known format");
        VERIFY_CONTAINS(m_box->run({"collect", "no-such-suite"}).err, "The suites are: hip.");
        m_box->write("benchtrail.toml", "[[suites]]\nname='s'\ncommand='make bench'");
        VERIFY_CONTAINS(m_box->run({"collect", "s"}).err,
                        "benchtrail.toml:3: \"command\" must be a list of words");
    }

    void runsNothingUnasked()
    {
        m_box->write("benchtrail.toml",
                     "[[suites]]\nname='hip'\nlauncher=['touch', "
                     "'ran']\n[[suites]]\nname='s'\ncommand=['touch', 'ran']\n"
                     "prepare=['touch', 'ran']\npin_commands.x=['touch', 'ran']");
        VERIFY_CONTAINS(m_box->run({"collect", "--list"}).out, "pin x: touch ran");
        m_box->json({"import", "result.json"});
        m_box->run({"sync"});
        QVERIFY(!fs::exists("ran"));
    }

    /// Like the real ssh, this stand-in joins its arguments and gives them to a shell in another
    /// folder.
    void quotesForSshAndRecordsTheFarHost()
    {
        m_box->write("far/ssh", "#!/bin/sh\nshift; PATH=$PWD/far:$PATH; cd /; exec sh -c \"$*\"");
        m_box->write("far/uname", "#!/bin/sh\necho node7");
        for (const char *program : {"far/ssh", "far/uname"})
            fs::permissions(program, fs::perms::owner_all);
        m_box->write("it's $HOME.json", readFile("result.json"));
        m_box->write("benchtrail.toml",
                     "[[suites]]\nname='s'\nlauncher=['far/ssh', "
                     "'node7']\nworker='/absent'\ncommand=['cat', \"it's $HOME.json\"]");
        m_box->json({"collect", "s"});
        QCOMPARE(m_box->exported("machine"), "local/node7/cpu");
    }

    void reachesSlurmThroughSsh()
    {
        m_box->write("far/ssh", "#!/bin/sh\nshift; PATH=$PWD/far:$PATH; cd /; exec sh -c \"$*\"");
        m_box->write("far/srun", "#!/bin/sh\nexec \"$@\"");
        m_box->write(
            "far/sbatch",
            "#!/bin/sh\nfor word; do case $word in --output=*) out=${word#*=};; "
            "--error=*) err=${word#*=};; esac; done; exec sh \"$word\" >\"$out\" 2>\"$err\"");
        for (const char *program : {"far/ssh", "far/srun", "far/sbatch"})
            fs::permissions(program, fs::perms::owner_all);
        for (const char *launcher : {"far/ssh login srun", "far/ssh login sbatch"}) {
            const QJsonObject outcome =
                m_box
                    ->run({"collect", "--json", "--launcher", launcher, "--", "cat", "result.json"})
                    .json();
            QCOMPARE(fields(outcome["results"], "status"), "ok");
        }
    }
};

REGISTER_TEST(CommandTest);
#include "CommandTest.moc"
