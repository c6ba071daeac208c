#include "app/workflows/importing/SourceFacts.h"

#include "importers/git/ChangedFiles.h"
#include "importers/goldens/GoldenFiles.h"
#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/store/GoldenHistory.h"
#include "model/store/SourceHistory.h"
#include "model/store/SuspectFiles.h"
#include "model/triage/Incident.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

/// Returns the pin at a path. It is an empty string if the commit has no file or submodule there,
/// and absent if a partial clone lacks the file's contents.
std::optional<std::string> pinAt(const Repository &source, const std::string &commit,
                                 const std::string &path)
{
    const std::optional<Repository::Entry> entry = source.entry(commit, path);
    if (!entry || entry->type == Repository::Entry::Type::Folder)
        return "";
    if (entry->type == Repository::Entry::Type::Submodule)
        return entry->hash;
    const std::optional<std::string> bytes = source.blob(entry->hash);
    return bytes ? std::optional(std::string(trimmed(decodeText(*bytes)))) : std::nullopt;
}

/// Returns the goldens at a commit, or `otherwise` if a golden file does not parse there, so that a
/// broken file does not count as a change of goldens.
Goldens goldensOr(const GoldensInSource &files, const std::string &commit, const Goldens &otherwise)
{
    try {
        return files.at(commit);
    } catch (const InputError &) {
        return otherwise;
    }
}

} // namespace

Tags pinsInSource(const Repository &source, const std::string &commit, const Rules &rules)
{
    Tags pins;
    for (const auto &[key, path] : rules.pins) {
        if (std::string pin = pinAt(source, commit, path).value_or(""); !pin.empty())
            pins[key] = std::move(pin);
    }
    return pins;
}

void copyPins(const Repository &source, const Rules &rules, Store &store)
{
    Store::Writing writing(store);
    for (const auto &[key, path] : rules.pins) {
        for (const Commit &commit : loadCommitsLackingPin(store, path)) {
            if (const std::optional<std::string> pin =
                    source.commit(commit.name) ? pinAt(source, commit.name, path) : std::nullopt)
                storeCommitPin(store, commit.id, path, *pin);
        }
    }
    writing.commit();
}

void copyGoldenHistory(const Repository &source, const Project &project, Store &store,
                       Progress &progress)
{
    Store::Writing writing(store);
    const GoldensInSource files(source, project);
    GoldenHistoryWriter history(
        store, fmt::format("{}\n{}", joined(files.paths(), "\n"), project.config.rules.cacheKey()));
    const std::vector<std::string> &commits = history.pending();
    if (commits.empty())
        return;
    const std::string &last = history.lastRecorded();
    Goldens goldens = last.empty() ? Goldens() : goldensOr(files, last, {});
    std::string version = last.empty() ? "" : files.versionAt(last);
    for (std::size_t i = 0; i < commits.size(); ++i) {
        progress.advance("Reading the history of the goldens", i, commits.size());
        if (std::string next = files.versionAt(commits[i]); next != version) {
            Goldens after = goldensOr(files, commits[i], goldens);
            history.recordChanges(i, goldens, after);
            goldens = std::move(after);
            version = std::move(next);
        }
    }
    history.finish();
    writing.commit();
}

void copySuspectFiles(const Repository &source, Store &store, Progress &progress)
{
    const std::vector<Commit> suspects = loadSuspectsLackingFiles(store, suspectsListed);
    std::vector<std::pair<const Commit *, CommitFiles>> found;
    for (std::size_t i = 0; i < suspects.size(); ++i) {
        progress.advance("Reading the files of suspect commits", i, suspects.size());
        if (std::optional<CommitFiles> files = filesChangedBy(source, suspects[i].name))
            found.emplace_back(&suspects[i], std::move(*files));
    }
    if (found.empty())
        return;
    Store::Writing writing(store);
    for (const auto &[commit, files] : found)
        storeCommitFiles(store, *commit, files);
    writing.commit();
}

} // namespace benchtrail
