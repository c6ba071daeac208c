#include "model/store/derived/SeriesNames.h"

#include "model/results/LooseNames.h"
#include "model/results/Units.h"
#include "model/results/VariantNames.h"

#include <algorithm>
#include <map>
#include <set>

namespace benchtrail {
namespace {

using All = std::span<NamedSeries *const>;

void noteMachinesWithEnvironments(Database &database, VariantNames &names)
{
    StatedSeriesReader stated(database);
    std::map<SeriesListId, Variant> variants;
    std::map<std::pair<CommitId, std::string>, std::string> firstEnvironments;
    for (Query query =
             database.query("SELECT DISTINCT commit_id, machine, series_list_id FROM runs");
         query.next();) {
        const auto [variant, isNew] = variants.try_emplace(query.get<SeriesListId>(2));
        if (const auto members =
                isNew ? loadSeriesList(database, variant->first) : std::vector<StatedSeriesId>();
            !members.empty())
            variant->second = stated.at(members.front()).variant;
        const auto &[kind, name] = variant->second;
        const auto machine = query.get<std::string>(1);
        if (kind == VariantKind::Environment
            && firstEnvironments.try_emplace({query.get<CommitId>(0), machine}, name).first->second
                   != name)
            names.noteSeveralEnvironments(machine);
    }
}

void nameVariants(Database &database, const Rules &rules, All all)
{
    VariantNames names;
    std::set<std::string> environments;
    for (NamedSeries *one : all) {
        const StatedSeries &stated = one->stated;
        one->name = {stated.key, stated.unit};
        // A suite's prefix is matched against the names as the file has them, so for suites the
        // aliases are applied later.
        if (stated.variant.kind != VariantKind::Suite)
            one->name.first.benchmark = rules.presentName(stated.key.benchmark);
        names.note(one->name.first, stated.variant);
        if (stated.variant.kind == VariantKind::Environment)
            environments.insert(stated.variant.name);
    }
    if (environments.size() > 1)
        noteMachinesWithEnvironments(database, names);
    for (NamedSeries *one : all) {
        if (one->stated.variant.kind == VariantKind::None)
            continue;
        SeriesKey &key = one->name.first;
        const std::string benchmark = names.benchmarkOf(key, one->stated.variant);
        one->isJoined = benchmark != key.benchmark;
        key.benchmark = rules.presentName(benchmark);
    }
}

/// Removes from `targets` the loose names that would join the same series as another result of the
/// same run. Results that one run kept apart cannot be one series.
void dropRivals(Database &database, std::map<StatedSeriesId, std::size_t> &targets,
                const std::map<StatedSeriesId, const NamedSeries *> &byId,
                std::span<const SeriesName> exactNames)
{
    std::set<StatedSeriesId> rivals;
    for (const SeriesListId list : database.column<SeriesListId>(
             "SELECT id FROM series_lists WHERE EXISTS (SELECT 1 FROM runs WHERE series_list_id = "
             "series_lists.id)")) {
        const std::vector<StatedSeriesId> members = loadSeriesList(database, list);
        if (std::ranges::none_of(members, [&](StatedSeriesId id) { return targets.contains(id); }))
            continue;
        std::map<SeriesName, std::vector<StatedSeriesId>> claims;
        for (const StatedSeriesId id : members) {
            const auto target = targets.find(id);
            claims[target == targets.end() ? byId.at(id)->name : exactNames[target->second]]
                .push_back(id);
        }
        for (const auto &[name, claimants] : claims) {
            if (claimants.size() > 1)
                rivals.insert(claimants.begin(), claimants.end());
        }
    }
    std::erase_if(targets, [&](const auto &target) { return rivals.contains(target.first); });
}

void joinLooseNames(Database &database, All all)
{
    const auto isExact = [](const NamedSeries *one) {
        return one->stated.nameFit == NameFit::Exact;
    };
    if (std::ranges::all_of(all, isExact))
        return;
    std::set<SeriesName> exact;
    std::map<StatedSeriesId, const NamedSeries *> byId;
    for (const NamedSeries *one : all) {
        byId[one->stated.id] = one;
        if (isExact(one))
            exact.insert(one->name);
    }
    const std::vector<SeriesName> exactNames(exact.begin(), exact.end());
    LooseNames names;
    for (std::size_t i = 0; i < exactNames.size(); ++i)
        names.add(i, exactNames[i].first, exactNames[i].second);

    std::map<StatedSeriesId, std::size_t> targets;
    for (const NamedSeries *one : all) {
        if (exact.empty() || exact.contains(one->name))
            continue;
        if (const auto matches = names.matchesOf(one->name.first, one->name.second);
            matches.size() == 1)
            targets[one->stated.id] = matches.front();
    }
    if (!targets.empty())
        dropRivals(database, targets, byId, exactNames);
    for (NamedSeries *one : all) {
        if (const auto target = targets.find(one->stated.id); target != targets.end()) {
            one->name = exactNames[target->second];
            one->isJoined = true;
        }
    }
}

/// Returns the series that a failure with no unit belongs to. In formats that derive the metric's
/// name from the unit, such a failure lacks the metric too.
SeriesName nameOfFailure(const SeriesName &own, const std::set<SeriesName> &measured)
{
    const SeriesKey &key = own.first;
    const auto namesake = measured.lower_bound(own);
    if (namesake != measured.end() && namesake->first == key)
        return *namesake;
    if (key.metric != metricOfUnit(""))
        return own;
    for (auto other = measured.lower_bound({{key.benchmark, metrics::latency, ""}, ""});
         other != measured.end() && other->first.benchmark == key.benchmark; ++other) {
        const auto &[otherKey, unit] = *other;
        if (otherKey.machine == key.machine && otherKey.metric == metricOfUnit(unit))
            return *other;
    }
    return own;
}

void placeFailures(All all)
{
    const auto isFailure = [](const NamedSeries *one) { return one->stated.fitsAnyUnit(); };
    if (std::ranges::none_of(all, isFailure))
        return;
    std::set<SeriesName> measured;
    for (const NamedSeries *one : all) {
        if (!isFailure(one))
            measured.insert(one->name);
    }
    for (NamedSeries *one : all) {
        if (isFailure(one))
            one->name = nameOfFailure(one->name, measured);
    }
}

} // namespace

void nameSeries(Database &database, const Rules &rules, std::span<NamedSeries *const> all)
{
    nameVariants(database, rules, all);
    joinLooseNames(database, all);
    placeFailures(all);
}

} // namespace benchtrail
