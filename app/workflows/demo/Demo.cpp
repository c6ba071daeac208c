#include "app/workflows/demo/Demo.h"

#include "app/workflows/demo/DemoKernels.h"
#include "app/workflows/demo/JobSummary.h"
#include "app/workflows/importing/Import.h"
#include "importers/git/Writing.h"
#include "model/base/Files.h"
#include "model/config/GoldensToml.h"
#include "model/store/Kernels.h"

#include <fmt/format.h>

namespace benchtrail {
namespace fs = std::filesystem;
using namespace demo;
namespace {

constexpr std::string_view demoMark = "# Written by `benchtrail demo`.";
constexpr std::string_view demoSettings = R"( Every commit and number in this project is made up.
name = "Demo compiler"
synthetic = true
source = "compiler.git"

[pins]
llvm = "third_party/llvm-version.txt"
)";
constexpr const char *resultsBranch = "results";

/// The goldens file at a commit. The made-up team keeps goldens for one model, and raises them a
/// few commits after the LLVM bump.
std::string goldensAt(int commit)
{
    const ModelFigures unet = afterEvents(models().front(), {commit > llvmBump + 5 ? llvmBump : 0});
    return withNewGoldens(
        {}, {{{"sdxl/unet", metrics::latency, "mi300"},
              fmt::format("{:.1f} ms", unet.milliseconds),
              0.1},
             {{"sdxl/unet", metrics::dispatches, "gfx942"}, std::to_string(unet.dispatches)}});
}

class DemoWriter
{
public:
    explicit DemoWriter(const Repository &repository) : m_repository(repository) {}

    void write(Progress &progress)
    {
        std::string tip;
        for (int index = 0; index < commitCount; ++index) {
            progress.advance("Writing the demo", static_cast<std::size_t>(index), commitCount);
            const std::string subject = subjectOf(index);
            tip = commit(
                tip, subject, index, 0,
                {{"README.md", "A synthetic repository, written by `benchtrail demo`.\n"},
                 {"compiler/last-change.txt", fmt::format("{}: {}\n", index, subject)},
                 {goldensFileName, goldensAt(index)},
                 {"third_party/llvm-version.txt", index < llvmBump ? "20.1.4\n" : "21.1.0\n"}});
            if (const std::optional<std::string> release = releaseAt(index))
                setRef(m_repository, "refs/tags/" + *release, tip);
            publishResults(tip, {index}, 1);
            if (index == pullRequestFork)
                writePullRequest(tip);
        }
        setRef(m_repository, "refs/heads/main", tip);
        setRef(m_repository, fmt::format("refs/heads/{}", resultsBranch), m_resultsTip);
    }

private:
    std::string commit(const std::string &parent, const std::string &subject, int index,
                       int hoursLater, std::map<std::string, std::string> files)
    {
        constexpr std::int64_t start = 1'767'600'000; // 2026-01-05
        const int author = (index * index / 7 + index) % 6 + 1;
        return writeCommit(m_repository,
                           {parent.empty() ? std::vector<std::string>() : std::vector{parent},
                            std::move(files), subject + "\n", fmt::format("Demo author {}", author),
                            fmt::format("author{}@demo.example", author),
                            Time::fromUnixSeconds(start + (index * 9LL + hoursLater) * 3600)});
    }

    void writePullRequest(std::string tip)
    {
        int push = 0;
        for (const char *subject : {"[GPU] Tile attention along the key dimension",
                                    "[GPU] Keep the attention tiles in shared memory"}) {
            ++push;
            tip = commit(tip, subject, pullRequestFork, 2 * push,
                         {{"compiler/attention.txt", subject}});
            publishResults(tip, {pullRequestFork, push}, 2 * push + 1);
        }
        setRef(m_repository, fmt::format("refs/heads/{}", pullRequestBranch), tip);
    }

    void publishResults(const std::string &hash, Build build, int hoursLater)
    {
        std::map<std::string, std::string> files;
        for (const Runner &runner : runners()) {
            if (runs(runner, build))
                files[fmt::format("{}/job_summary.json", runner.name)] = jobSummary(runner, build);
        }
        if (!files.empty())
            m_resultsTip = commit(m_resultsTip, "Synthetic results for " + hash, build.commit,
                                  hoursLater, std::move(files));
    }

    const Repository &m_repository;
    std::string m_resultsTip;
};

/// Writes the demo's config into a new or empty folder. Any other folder must already hold the
/// demo.
void claimFolder(const fs::path &folder)
{
    const fs::path config = folder / configFileName;
    if (fs::exists(config) && readFile(config).starts_with(demoMark))
        return;
    if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
        throw InputError(fmt::format(
            "{}: this is neither an empty folder nor the demo. Name a new one with --dir.",
            folder.string()));
    fs::create_directories(folder);
    writeFile(config, fmt::format("{}{}", demoMark, demoSettings));
}

} // namespace

fs::path defaultDemoFolder()
{
    return userFolder("XDG_CACHE_HOME", ".cache") / "demo";
}

Project makeDemo(const fs::path &folder, const fs::path &databaseFile, Progress &progress)
{
    claimFolder(folder);
    Project project = findProject(folder, {databaseFile, folder / configFileName});
    const fs::path path = project.root / "compiler.git";
    const Repository repository =
        fs::exists(path) ? Repository(path) : Repository::create(path, "main");
    if (!repository.resolve(resultsBranch)) {
        writeFile(project.root / goldensFileName, goldensAt(commitCount));
        DemoWriter(repository).write(progress);
    }

    const ImportSummary summary = importResults(
        project,
        {{{path, resultsBranch, {.pathPattern = "{machine}/job_summary.json"}, true}}, path},
        progress);
    if (!summary.errors.empty())
        throw InputError(summary.errors.front());
    if (Store store(project, IfMissing::Fail); !hasKernels(store))
        attachDemoKernels(store, project.config.rules);
    return project;
}

} // namespace benchtrail
