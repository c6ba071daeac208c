#include "app/workflows/importing/Sync.h"

#include "app/workflows/importing/Importer.h"
#include "app/workflows/importing/Rereading.h"
#include "app/workflows/importing/Source.h"
#include "importers/files/Folder.h"
#include "importers/git/Remote.h"
#include "importers/git/Repository.h"
#include "importers/git/ResultsBranch.h"
#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/base/Warnings.h"
#include "model/results/Addresses.h"
#include "model/results/Golden.h"
#include "model/results/Run.h"
#include "model/store/Rescue.h"
#include "model/store/SourceHistory.h"
#include "model/store/Sources.h"
#include "model/store/Tallies.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <span>

namespace benchtrail {

namespace fs = std::filesystem;

namespace {

std::string stampOfSource(const ResultSource &source, const Project &project)
{
    if (source.ref.empty() && fs::is_directory(source.location)) {
        Warnings unreadable;
        std::string stamps;
        for (const fs::path &file : listFiles(source.location, unreadable))
            stamps += file.string() + stampOf(file);
        return digestOf(stamps);
    }
    if (source.ref.empty() || Repository::isBundle(source.location))
        return stampOf(source.location);
    try {
        const Repository repository(repositoryOf(source, project));
        return ResultsBranch(repository, source.ref).tip();
    } catch (const InputError &) {
        return {}; // the next sync reports the error
    }
}

/// True if the team's results branch does not exist yet. It is created by the first `publish`
/// that has something to send.
bool lacksBranch(const ResultSource &team, const Project &project, Progress &progress)
{
    try {
        checkBranchName(team.ref);
        const fs::path path = repositoryOf(team, project);
        if (!isUrl(team.location) || fs::exists(path)) {
            const Repository repository(path);
            if (repository.resolve(team.ref)
                || repository.resolve("refs/remotes/origin/" + team.ref))
                return false;
        }
        return !isUrl(team.location)
               || std::ranges::count(remoteBranches(team.location, progress), team.ref) == 0;
    } catch (const Error &) {
        return false; // the import reports the error
    }
}

void fetchClones(const fs::path &sourceRepository, std::span<const ResultSource> sources,
                 Warnings &warnings, Progress &progress)
{
    const auto fetch = [&](const fs::path &path, const std::string &branch) {
        try {
            if (!path.empty() && !isUrl(path.string()) && fs::is_directory(path))
                fetchOrigin(Repository(path), branch, warnings, progress);
        } catch (const InputError &) {
            return; // the import reports the error
        }
    };
    fetch(sourceRepository, {});
    for (const ResultSource &source : sources) {
        if (!source.ref.empty())
            fetch(source.location, source.ref);
    }
}

} // namespace

std::vector<SourceState> knownSources(const Project &project, Store &store)
{
    std::vector<SourceState> stored = loadSources(store);
    std::vector<SourceState> known;
    for (const ResultSource &source : project.config.results) {
        const auto state = std::ranges::find_if(
            stored, [&](const SourceState &one) { return isSameSource(one.source, source); });
        known.push_back(state == stored.end() ? SourceState() : *state);
        known.back().source = source;
        if (state != stored.end())
            stored.erase(state);
    }
    std::ranges::copy_if(stored, std::back_inserter(known),
                         [](const SourceState &state) { return state.source.isFollowed; });
    return known;
}

ImportSummary syncResults(const Project &project, Fetch fetch, Progress &progress)
{
    ImportRequest request{.isSync = true,
                          .mayFetch = fetch != Fetch::No,
                          .mayBeOffMain = fetch == Fetch::ResultsOnly};
    Warnings warnings;
    const char *noSource =
        "There is no source to sync. `benchtrail init` finds the results branches and folders of a "
        "clone. Or import one once, or name it under [[results]] in benchtrail.toml.";
    if (project.config.results.empty() && !fs::exists(project.databaseFile))
        return {.warnings = {noSource}};
    std::optional<ResultSource> team = project.config.team;
    {
        Store store(project, IfMissing::Create, progress);
        if (!team)
            team = loadTeamBranch(store);
        for (const SourceState &state : knownSources(project, store)) {
            if (request.mayFetch || !isUrl(state.source.location)
                || fs::exists(repositoryOf(state.source, project)))
                request.sources.push_back(state.source);
        }
        if (request.mayFetch)
            fetchClones(fetch == Fetch::Yes ? sourcePathOf(project, store) : fs::path(),
                        request.sources, warnings, progress);
    }
    if (request.sources.empty() && fetch == Fetch::Yes)
        warnings.add("sources", noSource);
    if (team && request.mayFetch && lacksBranch(*team, project, progress)) {
        std::erase_if(request.sources,
                      [&](const ResultSource &source) { return isSameSource(source, *team); });
        if (fetch == Fetch::Yes)
            warnings.add(
                "sources",
                fmt::format("{} has no branch {} yet. The first `benchtrail publish` makes "
                            "it; a clone of a single branch must fetch it.",
                            team->location, team->ref));
    }
    ImportSummary summary = importResults(project, request, progress);
    std::ranges::copy(warnings.messages(), std::back_inserter(summary.warnings));
    return summary;
}

void stopFollowing(const Project &project, const SourceState &state)
{
    if (!state.source.isFollowed)
        throw InputError(
            fmt::format("{} names this source. Remove it there.", project.configFile.string()));
    Store store(project, IfMissing::Fail);
    setFollowed(store, state.id, false);
    keepRescueCopy(store);
}

std::string stampOfSources(const Project &project)
{
    std::string stamp;
    if (!fs::exists(project.databaseFile))
        return stamp;
    Store store(project, IfMissing::Fail);
    for (const SourceState &state : knownSources(project, store))
        stamp += stampOfSource(state.source, project);
    return stamp;
}

ContentStamp stampOfContents(const Project &project)
{
    ContentStamp stamp{stampOf(project.configFile) + stampOf(project.root / goldensFileName)};
    if (!fs::exists(project.databaseFile))
        return stamp;
    // Do not use the database file's modification time: reading a source repository writes to that
    // file even when nothing changes.
    Store store(project, IfMissing::Fail);
    const StoreStamp stored = stampOf(store);
    stamp.results += stored.results;
    stamp.decisionCount = stored.decisionCount;
    return stamp;
}

} // namespace benchtrail
