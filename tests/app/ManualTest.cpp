#include "app/cli/Cli.h"
#include "model/base/Files.h"
#include "model/base/Process.h"
#include "model/base/Text.h"
#include "model/config/Config.h"
#include "model/config/GoldensToml.h"
#include "model/config/Suites.h"
#include "tests/support/KernelSamples.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <QJsonArray>
#include <QRegularExpression>

#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;
namespace fs = std::filesystem;

namespace {

std::vector<fs::path> pages()
{
    std::vector<fs::path> found = {sourceFolder() / "README.md"};
    for (const fs::directory_entry &entry : fs::directory_iterator(sourceFolder() / "docs")) {
        if (entry.path().extension() == ".md")
            found.push_back(entry.path());
    }
    return found;
}

/// The guides' commands are run by tests/guides/follow.py, which also compares their output.
std::vector<fs::path> pagesAndGuides()
{
    std::vector<fs::path> found = pages();
    for (const fs::directory_entry &entry : fs::directory_iterator(sourceFolder() / "docs/guides"))
        found.push_back(entry.path());
    return found;
}

QStringList matchesIn(const fs::path &page, const QString &pattern)
{
    QStringList found;
    for (const QRegularExpressionMatch &match :
         QRegularExpression(pattern, QRegularExpression::DotMatchesEverythingOption)
             .globalMatch(QString::fromStdString(readFile(page))))
        found.append(match.captured(1));
    return found;
}

QStringList blocksOf(const fs::path &page, const QString &language)
{
    return matchesIn(page, "```" + language + "\n(.*?)```");
}

/// A checkout of the demo's compiler, with all that the manual's commands name.
void prepareCheckout(const Sandbox &sandbox)
{
    QCOMPARE(sandbox.run({"demo", "--dir", "demo", "--no-window"}).exitCode, 0);
    runGit({"clone", "--quiet", "demo/compiler.git", "checkout"});
    runGit({"clone", "--quiet", "--bare", "demo/compiler.git", "results"});
    runGit({"-C", "results", "branch", "gh-pages", "results"});
    fs::copy("demo/.benchtrail", "checkout/.benchtrail", fs::copy_options::recursive);
    for (const char *file :
         {"before.json", "after.json", "out/job_summary.json", "nightly/mi300/abc1234/gemm.json"})
        sandbox.write(fs::path("checkout") / file, benchmarkJson({{"sdxl/unet", 300}}));
    fs::copy(goodBinary(), "checkout/before.hsaco");
    fs::copy(worseBinary(), "checkout/after.hsaco");
    fs::copy(samplePath("iree-module"), "checkout/unet.vmfb");
    sandbox.write("checkout/my-benchmark",
                  "#!/bin/sh\necho benchmark,value,unit; echo sdxl/unet,300,ms\n");
    fs::permissions("checkout/my-benchmark", fs::perms::owner_all);
    sandbox.write(
        "checkout/benchtrail.toml",
        "source = '.'\n[[suites]]\nname = 'unet'\ncommand = ['{project}/my-benchmark']\n");
}

/// The window and the GPU are not there, and a gate may trip.
bool isExpected(const ProcessOutcome &outcome, const QString &line)
{
    return outcome.succeeded() || (outcome.exitCode == 1 && line.contains("--fail-on"))
           || (outcome.exitCode == 3
               && (contains(outcome.err, "no display") || line.contains("collect hip")));
}

} // namespace

class ManualTest : public QObject
{
    Q_OBJECT

private slots:
    void everyCommandRuns()
    {
        if (!fs::exists(siblingProgram("benchtrail-gui")))
            QSKIP("the manual's pictures need benchtrail-gui");
        const Sandbox sandbox;
        prepareCheckout(sandbox);
        const QString incident =
            sandbox.json({"triage", "--db", "demo/.benchtrail/results.db"})["incidents"][0]["id"]
                .toString();
        int count = 0;
        for (const fs::path &page : pages()) {
            fs::remove_all("copy");
            fs::copy("checkout", "copy", fs::copy_options::recursive);
            for (const QString &block : blocksOf(page, "sh")) {
                if (block.contains("pip install")) // RealIreeTest goes through that one
                    continue;
                for (QString line : block.split('\n')) {
                    if (!line.trimmed().startsWith("benchtrail"))
                        continue;
                    Progress progress;
                    const ProcessOutcome outcome = runProcess(
                        {{"sh", "-c",
                          "PATH=$0:$PATH; " + line.replace("3f9c2ab", incident).toStdString(),
                          siblingProgram("benchtrail").parent_path()},
                         "copy",
                         {{"DISPLAY", ""}, {"WAYLAND_DISPLAY", ""}}},
                        progress);
                    QVERIFY2(isExpected(outcome, line),
                             (line.toStdString() + ": " + outcome.describeFailure()).c_str());
                    ++count;
                }
            }
        }
        QVERIFY(count > 20);
    }

    void everyConfigExampleIsRead()
    {
        int count = 0;
        for (const fs::path &page : pages()) {
            for (const QString &block :
                 blocksOf(page, "toml") + matchesIn(page, "benchtrail.toml <<'END'\n(.*?)END")) {
                const std::string text = block.toStdString();
                QCOMPARE(errorOf([&] {
                             if (text.starts_with('"')) {
                                 readGoldensToml(text, page);
                             } else {
                                 parseConfig(text, page);
                                 parseSuites(text, page);
                             }
                         }),
                         "nothing was thrown");
                ++count;
            }
        }
        QVERIFY(count > 8);
    }

    void everyLinkLeadsToAFile()
    {
        for (const fs::path &page : pagesAndGuides()) {
            for (const QString &target : matchesIn(page, "\\]\\(([^):#]+)[)#]"))
                QVERIFY2(fs::exists(page.parent_path() / target.toStdString()), qPrintable(target));
        }
    }

    void everyCommandAndFlagIsInTheManual()
    {
        std::string manual;
        for (const fs::path &page : pages())
            manual += readFile(page);
        const std::string commands = readFile(sourceFolder() / "docs/commands.md");
        std::string missing;
        forEachUsage([&](const Usage &usage) {
            if (!contains(commands, "`" + usage.name))
                missing += " " + usage.name;
            for (const Argument &argument : usage.arguments) {
                if (argument.name.starts_with("--") && !contains(manual, argument.name))
                    missing += " " + argument.name;
            }
        });
        QCOMPARE(missing, "");
    }
};

REGISTER_TEST(ManualTest);
#include "ManualTest.moc"
