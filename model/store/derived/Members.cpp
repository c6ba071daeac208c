#include "model/store/derived/Members.h"

#include "model/results/Units.h"
#include "model/store/derived/SeriesNames.h"
#include "model/store/facts/Packing.h"

#include <algorithm>
#include <map>
#include <unordered_set>

namespace benchtrail {
namespace {

struct Member : NamedSeries
{
    bool isDirty = false;
    bool wasJoined = false;
    std::optional<SeriesId> formerSeries;
};

struct Traits
{
    Better better = Better::None;
    Kind kind = Kind::Exact;
    std::string target;
    bool carriesGolden = false;
    std::string packedFamily;
    Variant variant;
    NameFit nameFit = NameFit::Partial;

    bool operator==(const Traits &) const = default;
};

/// Combines the members' properties into those of their series. The result does not depend on the
/// order of import.
Traits traitsOf(const SeriesName &name, std::span<const Member *const> members)
{
    Traits traits;
    for (const Member *member : members)
        traits.nameFit = std::min(traits.nameFit, member->stated.nameFit);
    std::map<Better, std::size_t> votes;
    for (const Member *member : members) {
        const StatedSeries &stated = member->stated;
        traits.target = std::max(traits.target, stated.target);
        traits.carriesGolden = traits.carriesGolden || stated.carriesGolden;
        traits.variant = std::max(traits.variant, stated.variant);
        traits.packedFamily = std::max(
            traits.packedFamily, packFamily(familyAfterRenaming(stated.family, stated.key.benchmark,
                                                                name.first.benchmark)));
        // Only members with the series' unit and the most exact names decide its direction and
        // kind, so today's reading of a column overrides the first release's.
        if (stated.unit != name.second || stated.nameFit != traits.nameFit)
            continue;
        votes[stated.better] += member->runCount;
        if (stated.kind == Kind::Noisy)
            traits.kind = Kind::Noisy;
    }
    const std::size_t lower = votes[Better::Lower];
    const std::size_t higher = votes[Better::Higher];
    const bool isRateLike = impliedBetter(name.first.metric, name.second) == Better::Higher;
    if (lower + higher > 0)
        traits.better =
            higher > lower || (higher == lower && isRateLike) ? Better::Higher : Better::Lower;
    return traits;
}

class SeriesDeriver
{
public:
    SeriesDeriver(Database &database, const Rules &rules) : m_database(database), m_rules(rules) {}

    std::vector<SeriesListId> run()
    {
        loadMembers();
        groupMembers();
        storeSeries();
        removeUnused();
        std::vector<SeriesListId> lists;
        for (const SeriesListId list :
             m_moved.empty() ? lists
                             : m_database.column<SeriesListId>("SELECT id FROM series_lists")) {
            if (std::ranges::any_of(loadSeriesList(m_database, list),
                                    [&](StatedSeriesId id) { return m_moved.contains(id); }))
                lists.push_back(list);
        }
        return lists;
    }

private:
    void loadMembers()
    {
        for (StatedSeries &stated : loadAllStatedSeries(m_database)) {
            const StatedSeriesId id = stated.id;
            m_members[id].stated = std::move(stated);
        }
        for (Query query =
                 m_database.query("SELECT stated_series_id, series_id, is_joined FROM members");
             query.next();) {
            Member &member = memberOf(query.get<StatedSeriesId>(0));
            member.formerSeries = query.get<SeriesId>(1);
            member.wasJoined = query.get<bool>(2);
        }

        Query query = m_database.query(R"sql(
            SELECT id, (SELECT count(*) FROM runs WHERE series_list_id = series_lists.id),
                   id IN (SELECT series_list_id FROM dirty)
            FROM series_lists)sql");
        while (query.next()) {
            const auto runCount = query.get<std::size_t>(1);
            const bool isDirty = query.get<bool>(2);
            for (const StatedSeriesId id : loadSeriesList(m_database, query.get<SeriesListId>(0))) {
                Member &member = memberOf(id);
                member.runCount += runCount;
                member.isDirty = member.isDirty || isDirty;
            }
        }
    }

    Member &memberOf(StatedSeriesId id)
    {
        const auto found = m_members.find(id);
        if (found == m_members.end())
            m_database.failAsDamaged("the name of a result's series is missing");
        return found->second;
    }

    void groupMembers()
    {
        std::vector<NamedSeries *> inUse;
        for (auto &[id, member] : m_members) {
            if (member.runCount > 0)
                inUse.push_back(&member);
        }
        nameSeries(m_database, m_rules, inUse);
        for (const auto &[id, member] : m_members) {
            if (member.runCount > 0)
                m_groups[member.name].push_back(&member);
        }
    }

    void storeSeries()
    {
        std::map<SeriesName, std::pair<SeriesId, Traits>> stored;
        for (Query query = m_database.query("SELECT id, benchmark, metric, machine, unit, better, "
                                            "stated_kind, target, carries_golden, family, "
                                            "variant_kind, variant, name_fit FROM series");
             query.next();) {
            SeriesId id{};
            SeriesName name;
            Traits traits;
            query.into(id, name.first.benchmark, name.first.metric, name.first.machine, name.second,
                       traits.better, traits.kind, traits.target, traits.carriesGolden,
                       traits.packedFamily, traits.variant.kind, traits.variant.name,
                       traits.nameFit);
            stored.try_emplace(std::move(name), id, std::move(traits));
        }
        for (const auto &[name, members] : m_groups) {
            const Traits traits = traitsOf(name, members);
            const auto known = stored.extract(name);
            const SeriesId id = known ? known.mapped().first : insert(name, traits);
            if (known && known.mapped().second != traits) {
                m_database.execute("DELETE FROM checkpoints WHERE series_id = ?", id);
                m_database.execute("UPDATE series SET better = ?, stated_kind = ?, target = ?, "
                                   "carries_golden = ?, family = ?, variant_kind = ?, variant = ?, "
                                   "name_fit = ?, is_stale = 1 WHERE id = ?",
                                   traits.better, traits.kind, traits.target, traits.carriesGolden,
                                   Blob{traits.packedFamily}, traits.variant.kind,
                                   traits.variant.name, traits.nameFit, id);
            }
            for (const Member *member : members)
                assign(*member, id);
        }
        for (const auto &[name, unused] : stored)
            m_database.execute("DELETE FROM series WHERE id = ?", unused.first);
    }

    SeriesId insert(const SeriesName &name, const Traits &traits)
    {
        m_database.execute(
            "INSERT OR FAIL INTO series (benchmark, metric, machine, unit, better, stated_kind, "
            "target, carries_golden, family, variant_kind, variant, name_fit) VALUES (?, ?, ?, ?, "
            "?, ?, ?, ?, ?, ?, ?, ?)",
            name.first.benchmark, name.first.metric, name.first.machine, name.second, traits.better,
            traits.kind, traits.target, traits.carriesGolden, Blob{traits.packedFamily},
            traits.variant.kind, traits.variant.name, traits.nameFit);
        return SeriesId{m_database.lastInsertedId()};
    }

    void assign(const Member &member, SeriesId series)
    {
        const bool hasMoved = member.formerSeries && member.formerSeries != series;
        if (member.formerSeries != series || member.wasJoined != member.isJoined)
            m_database.execute("INSERT OR REPLACE INTO members VALUES (?, ?, ?)", member.stated.id,
                               series, member.isJoined);
        if (hasMoved) {
            m_moved.insert(member.stated.id);
            markStale(*member.formerSeries);
        }
        if (hasMoved || member.isDirty)
            markStale(series);
    }

    void markStale(SeriesId series)
    {
        m_database.execute("UPDATE series SET is_stale = 1 WHERE id = ? AND NOT is_stale", series);
    }

    void removeUnused()
    {
        m_database.execute("DELETE FROM series_lists WHERE NOT EXISTS (SELECT 1 FROM runs WHERE "
                           "series_list_id = series_lists.id)");
        for (const auto &[id, member] : m_members) {
            if (member.runCount > 0)
                continue;
            if (member.formerSeries)
                markStale(*member.formerSeries);
            m_database.execute("DELETE FROM stated_series WHERE id = ?", id);
        }
    }

    Database &m_database;
    const Rules &m_rules;
    std::unordered_map<StatedSeriesId, Member> m_members;
    std::map<SeriesName, std::vector<const Member *>> m_groups;
    std::unordered_set<StatedSeriesId> m_moved;
};

} // namespace

std::vector<SeriesListId> deriveSeries(Database &database, const Rules &rules)
{
    return SeriesDeriver(database, rules).run();
}

} // namespace benchtrail
