#include "app/workflows/importing/Rereading.h"

#include "importers/Format.h"
#include "model/results/Addresses.h"
#include "model/results/Run.h"
#include "model/store/Sources.h"

#include <algorithm>

namespace benchtrail {
namespace {

/// Returns the flags that state what was measured, such as the commit and the machine, without
/// those that only say how to read the files.
std::string claimsOf(Mapping mapping)
{
    mapping.pathPattern.clear();
    mapping.format.clear();
    mapping.machineFromTag.clear();
    mapping.columns.clear();
    return mapping.asFlags();
}

std::string definitionOfTables(const Config &config)
{
    std::string text;
    for (const TableSettings &table : config.tables)
        text += table.files + Mapping{.columns = table.columns}.asFlags() + '\n';
    return text;
}

bool isInConfig(const ResultSource &source, const Config &config)
{
    return std::ranges::any_of(
        config.results, [&](const ResultSource &named) { return isSameSource(named, source); });
}

} // namespace

ResultSource withFullLocation(ResultSource source)
{
    namespace fs = std::filesystem;
    source.location = isUrl(source.location)
                          ? withoutCredentials(source.location)
                          : fs::weakly_canonical(fs::absolute(source.location)).string();
    return source;
}

bool isSameSource(const ResultSource &one, const ResultSource &other)
{
    return one.ref == other.ref && one.mapping.asFlags() == other.mapping.asFlags()
           && withFullLocation(one).location == withFullLocation(other).location;
}

std::string digestOfFormats(const Config &config)
{
    std::string definitions = definitionOfTables(config);
    for (const CustomFormat &format : config.formats)
        definitions += format.definition();
    return definitions.empty() ? "" : digestOf(definitions);
}

std::map<std::string, std::int64_t> digestOfEachFormat(const Config &config)
{
    std::map<std::string, std::int64_t> digests;
    for (const std::string &name :
         config.tables.empty() ? std::vector<std::string>() : tableFormatNames())
        digests.emplace(name, shortDigestOf(definitionOfTables(config)));
    for (const CustomFormat &format : config.formats)
        digests.emplace(format.name, shortDigestOf(format.definition()));
    return digests;
}

std::set<SourceId> sourcesReplacedBy(const ResultSource &source, const Config &config, bool isSync,
                                     Store &store)
{
    if (isSync && !isInConfig(source, config))
        return {};
    const std::string location = withFullLocation(source).location;
    std::set<SourceId> replaced;
    for (const SourceState &state : loadSources(store)) {
        const ResultSource &stored = state.source;
        if (stored.location != location || stored.ref != source.ref || isSameSource(stored, source)
            || isInConfig(stored, config))
            continue;
        // A stored source that is not followed came from the config, which has since been edited. A
        // followed source with its own path pattern may cover other files, so a sync leaves it.
        const bool readsSameRuns = claimsOf(stored.mapping) == claimsOf(source.mapping);
        if (isSync ? !stored.isFollowed || stored.mapping.pathPattern.empty() : readsSameRuns)
            replaced.insert(state.id);
    }
    return replaced;
}

std::set<SourceId> retireSources(const std::set<SourceId> &replaced, Store &store)
{
    std::set<SourceId> retired;
    for (const SourceState &state :
         replaced.empty() ? std::vector<SourceState>() : loadSources(store)) {
        if (!replaced.contains(state.id)
            || (state.source.isFollowed && state.runCount > 0
                && !state.source.mapping.pathPattern.empty()))
            continue;
        setFollowed(store, state.id, false);
        markUnread(store, state.id); // so that going back to its flags reads its files again
        retired.insert(state.id);
    }
    return retired;
}

} // namespace benchtrail
