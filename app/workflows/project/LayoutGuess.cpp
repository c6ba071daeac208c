#include "app/workflows/project/LayoutGuess.h"

#include "model/base/Text.h"
#include "model/base/Time.h"
#include "model/results/Commit.h"
#include "model/results/Model.h"
#include "model/results/Run.h"
#include "model/results/Series.h"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

namespace benchtrail {

namespace {

/// The names that occur at one depth of the files' paths.
struct Level
{
    std::set<std::string> names;
    /// For each machine named inside the files, the names at this depth under which it occurs.
    std::map<std::string, std::set<std::string>> foldersOfMachine;

    bool isOfCommits() const
    {
        return std::ranges::all_of(
            names, [](const std::string &name) { return looksLikeHash(name) && !parseTime(name); });
    }

    bool namesCards() const
    {
        return std::ranges::all_of(names, [](const std::string &name) {
            return isTarget(name) || !targetOfCard(name).empty();
        });
    }

    /// True if these names are not numbers or dates, and separate results that would otherwise be
    /// pooled under one machine.
    bool mayBeOfMachines() const
    {
        const bool wouldPool = std::ranges::any_of(foldersOfMachine, [](const auto &entry) {
            return entry.first == defaultMachine || entry.second.size() > 1;
        });
        return wouldPool && std::ranges::none_of(names, [](const std::string &name) {
                   return parseNumber(name) || parseTime(name);
               });
    }
};

/// Returns one level for each depth. The last holds the file names without their extension. Only
/// the files at the most common depth are used.
std::vector<Level> levelsOf(std::span<const SampledFile> files)
{
    std::map<std::size_t, std::size_t> filesAtDepth;
    for (const SampledFile &file : files)
        ++filesAtDepth[split(file.path, '/').size()];
    std::vector<Level> levels(
        files.empty() ? 0 : std::ranges::max_element(filesAtDepth, {}, [](const auto &entry) {
                                return entry.second;
                            })->first);
    for (const SampledFile &file : files) {
        const std::vector<std::string_view> parts =
            split(std::string_view(file.path).substr(0, file.path.rfind('.')), '/');
        for (std::size_t depth = 0; parts.size() == levels.size() && depth < levels.size();
             ++depth) {
            levels[depth].names.emplace(parts[depth]);
            levels[depth].foldersOfMachine[file.machine].emplace(parts[depth]);
        }
    }
    return levels;
}

} // namespace

std::string guessPathPattern(std::span<const SampledFile> files)
{
    const std::vector<Level> levels = levelsOf(files);
    const auto commits = std::ranges::find_if(levels, &Level::isOfCommits);
    if (commits == levels.end())
        return {};
    const Level *machines = nullptr;
    for (auto level = levels.begin(); level != levels.end(); ++level) {
        const bool isFolder = level + 1 != levels.end();
        const bool isLikely =
            level->namesCards()
                ? !machines || !machines->namesCards()
                : !machines && isFolder && (level > commits || level->names.size() > 1);
        if (level != commits && isLikely && level->mayBeOfMachines())
            machines = &*level;
    }
    std::vector<std::string> parts;
    parts.reserve(levels.size());
    for (const Level &level : levels)
        parts.emplace_back(&level == &*commits  ? "{commit}"
                           : &level == machines ? "{machine}"
                                                : "*");
    if (parts.back() != "*")
        parts.back() += files.front().path.substr(files.front().path.rfind('.'));
    return joined(parts, "/");
}

} // namespace benchtrail
