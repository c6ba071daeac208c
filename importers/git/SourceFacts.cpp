#include "importers/git/SourceFacts.h"

#include "importers/goldens/GoldenFiles.h"
#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/store/GoldenTable.h"
#include "model/store/PinTable.h"
#include "model/store/Schema.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

/// Empty where the commit has nothing there; nothing where a partial clone cannot tell.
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

/// A file that was broken at some commit changes no golden there.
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

void copyPins(const Repository &source, const Rules &rules, Database &database)
{
    Transaction transaction(database);
    for (const auto &[key, path] : rules.pins) {
        for (const Commit &commit : loadCommitsLackingPin(database, path)) {
            if (const std::optional<std::string> pin =
                    source.commit(commit.name) ? pinAt(source, commit.name, path) : std::nullopt)
                storeCommitPin(database, commit.id, path, *pin);
        }
    }
    transaction.commit();
}

void copyGoldenHistory(const Repository &source, const Project &project, Database &database,
                       Progress &progress)
{
    Transaction transaction(database);
    const auto first = database.value<std::int64_t>(
        "SELECT min(source_index) FROM commits WHERE id IN (SELECT commit_id FROM runs)");
    if (!first)
        return;
    const GoldensInSource files(source, project);
    const std::string key = fmt::format("{}\n{}\n{}", *first, joined(files.paths(), "\n"),
                                        project.config.rules.cacheKey());
    const std::string cursor =
        readSetting<std::string>(database, settings::goldenHistoryCursor).value_or("");
    const std::optional<std::int64_t> done =
        readSetting<std::string>(database, settings::goldenHistoryKey) == key
            ? sourceIndexOf(database, cursor)
            : std::nullopt;
    std::int64_t index = done ? *done + 1 : *first;
    const std::vector<std::string> commits = database.column<std::string>(
        "SELECT name FROM commits WHERE source_index >= ? ORDER BY source_index", index);
    if (commits.empty())
        return;

    if (!done)
        database.execute("DELETE FROM golden_history");
    Goldens goldens = done ? goldensOr(files, cursor, {}) : Goldens();
    std::string version = done ? files.versionAt(cursor) : "";
    for (std::size_t i = 0; i < commits.size(); ++i, ++index) {
        progress.advance("Reading the history of the goldens", i, commits.size());
        if (std::string next = files.versionAt(commits[i]); next != version) {
            Goldens after = goldensOr(files, commits[i], goldens);
            storeGoldenChanges(database, index, goldens, after);
            goldens = std::move(after);
            version = std::move(next);
        }
    }
    writeSetting(database, settings::goldenHistoryKey, key);
    writeSetting(database, settings::goldenHistoryCursor, commits.back());
    transaction.commit();
}

} // namespace benchtrail
