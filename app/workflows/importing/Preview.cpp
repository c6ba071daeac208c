#include "app/workflows/importing/Preview.h"

#include "app/workflows/importing/Importer.h"
#include "app/workflows/importing/Rereading.h"
#include "app/workflows/project/ConfigFile.h"
#include "importers/git/Remote.h"
#include "importers/git/Repository.h"
#include "importers/tables/ColumnLog.h"
#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/config/ConfigEdits.h"
#include "model/results/Addresses.h"
#include "model/results/Commit.h"
#include "model/store/SourceHistory.h"
#include "model/store/Tallies.h"

#include <algorithm>
#include <array>
#include <filesystem>

namespace benchtrail {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t sampleSize = 120;

} // namespace

bool isNamedLikeResults(const std::string &branch)
{
    return std::ranges::any_of(std::array{"result", "bench", "gh-pages", "data", "perf"},
                               [&](const char *word) { return contains(lowerCase(branch), word); });
}

std::vector<std::string> branchesAt(const std::string &location, Progress &progress)
{
    std::vector<std::string> branches;
    if (isUrl(location)) {
        branches = remoteBranches(location, progress);
    } else if (Repository::isRoot(location)) {
        for (const Ref &ref : Repository(location).refs()) {
            const std::string name = withoutOrigin(ref.name);
            if (!ref.isTag && name != "HEAD" && std::ranges::count(branches, name) == 0)
                branches.push_back(name);
        }
    }
    std::stable_partition(branches.begin(), branches.end(), isNamedLikeResults);
    return branches;
}

ImportPreview previewImport(const ImportPlan &plan, Progress &progress)
{
    const ScratchFolder scratch;
    Project project{.root = scratch.path(),
                    .databaseFile = scratch.path() / "results.db",
                    .mirrors = scratch.path()};
    if (isProjectRoot(plan.projectFolder))
        project.config = findProject(plan.projectFolder).config;
    project.config.tables.push_back({.columns = plan.columns});
    ColumnLog log;
    const ImportSummary summary = importResults(project,
                                                {.sources = {plan.source},
                                                 .sourceRepository = plan.sourceRepository,
                                                 .sampleSize = sampleSize,
                                                 .columnLog = &log},
                                                progress);
    // Append the first warning, since it often has the cause, such as a path pattern that matches
    // no file.
    if (!summary.errors.empty()) {
        std::string problem = summary.errors.front()
                              + (summary.warnings.empty() ? "" : "\n" + summary.warnings.front());
        if (log.columns().empty())
            throw InputError(problem);
        return {.columns = log.columns(), .problem = std::move(problem)};
    }

    Store store(project, IfMissing::Fail);
    ImportPreview preview{.runCount = summary.runsAdded,
                          .filesSkipped = summary.filesSkipped,
                          .isPartial = summary.isPartial,
                          .order = summary.order,
                          .warnings = summary.warnings,
                          .columns = log.columns()};
    Tallies tallies = loadTallies(store);
    preview.formats = std::move(tallies.formats);
    preview.machines = std::move(tallies.machines);
    preview.benchmarks = std::move(tallies.benchmarks);
    preview.commits = std::move(tallies.commits);
    const fs::path example = tallies.firstFile;
    const fs::path location = withFullLocation(plan.source).location;
    preview.examplePath = !plan.source.ref.empty()
                              ? example
                              : example.lexically_proximate(
                                  fs::is_directory(location) ? location : location.parent_path());
    return preview;
}

void saveColumnSettings(Project &project, const ColumnSettings &columns)
{
    if (columns.empty())
        return;
    editConfigFile(project.configFile, [&](const std::string &text) {
        return withColumnSettings(text, columns, project.configFile);
    });
    project.config.tables.push_back({.columns = columns});
}

ImportSummary importIntoCopy(Project project, const ImportRequest &request, Progress &progress)
{
    const ScratchFolder scratch;
    const fs::path copy = scratch.path() / "results.db";
    if (fs::exists(project.databaseFile))
        copyStore(project, copy);
    project.databaseFile = copy;
    project.mirrors = scratch.path();
    return importResults(project, request, progress);
}

} // namespace benchtrail
