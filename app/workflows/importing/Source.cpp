#include "app/workflows/importing/Source.h"

#include "app/workflows/importing/SourceFacts.h"
#include "app/workflows/importing/SourceRepository.h"
#include "model/store/SourceHistory.h"

#include <fmt/format.h>

namespace benchtrail {

std::filesystem::path sourcePathOf(const Project &project, Store &store)
{
    if (!project.config.source.empty())
        return project.config.source;
    return loadMainLineOrigin(store).repository;
}

std::optional<Repository> followSource(const std::filesystem::path &named, const Project &project,
                                       Store &store, Warnings &warnings, Progress &progress)
{
    const std::filesystem::path path = named.empty() ? sourcePathOf(project, store) : named;
    if (path.empty())
        return std::nullopt;
    try {
        Repository source(path);
        copyMainLine(source, project.config.mainBranch, store, warnings, progress);
        copySourceFacts(source, project, store, warnings, progress);
        return source;
    } catch (const Cancelled &) {
        throw;
    } catch (const Error &error) {
        if (!named.empty())
            throw;
        warnings.add(
            "source repositories",
            fmt::format("The source repository was not read, so its newer commits are unknown. {}",
                        error.what()));
        return std::nullopt;
    }
}

void copySourceFacts(const Repository &source, const Project &project, Store &store,
                     Warnings &warnings, Progress &progress)
{
    placeMeasuredCommits(source, store, warnings);
    copyPins(source, project.config.rules, store);
    copyGoldenHistory(source, project, store, progress);
    for (const auto &[key, path] : project.config.rules.pins) {
        if (isPinAlwaysAbsent(store, path))
            warnings.add(
                "pins",
                fmt::format(
                    "The pin {} cannot be checked: no measured commit has a file or submodule {}.",
                    key, path));
    }
}

std::string resolveCommitFlag(const std::string &revision, const std::optional<Repository> &source)
{
    const bool isRelative = revision.starts_with("HEAD") || revision == "@";
    if (source && !revision.empty()) {
        const std::optional<std::string> hash = source->resolve(revision);
        // Reject a very short prefix: git would take the build number 1234 for the start of a hash.
        if (hash
            && (!hash->starts_with(revision) || *hash == revision || abbreviates(revision, *hash)))
            return *hash;
    }
    if (!isRelative)
        return revision;
    if (const std::optional<std::string> hash =
            source ? std::nullopt : Repository(".").resolve(revision))
        return *hash;
    throw InputError(fmt::format("{} is not a commit of the source repository.", revision));
}

} // namespace benchtrail
