#include "model/answers/Sweep.h"

#include "model/base/Text.h"
#include "model/results/ParameterValues.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace benchtrail {

namespace {

struct Member
{
    std::size_t side = 0;
    const SweepSide::Value *value = nullptr;
    Parameter swept;
    /// The machine, the other parameters, and last the revision.
    std::vector<Parameter> coordinates;
};

using Values = std::map<std::string, ParameterValues>;

/// Drops each numeric parameter that is tied one-to-one to the swept one, as N is to M in square
/// shapes. Such a parameter would put every point on a curve of its own.
void dropTiedParameters(std::vector<Member> &members, std::size_t columnCount)
{
    Values values;
    std::map<std::string, std::set<std::pair<std::string, std::string>>> pairs;
    for (const Member &member : members) {
        for (const Parameter &one :
             std::span(member.coordinates).subspan(1, member.coordinates.size() - 2)) {
            values[one.key].insert(one.value);
            pairs[one.key].emplace(member.swept.value, one.value);
        }
    }
    std::erase_if(values, [&](const auto &entry) {
        return columnCount < 2 || entry.second.size() != columnCount
               || pairs[entry.first].size() != columnCount || !areNumbers(entry.second);
    });
    for (Member &member : members)
        std::erase_if(member.coordinates,
                      [&](const Parameter &one) { return values.contains(one.key); });
}

class PanelBuilder
{
public:
    PanelBuilder(std::vector<Member> members, std::span<const SweepSide> sides)
        : m_members(std::move(members)), m_sides(sides)
    {
    }

    SweepPanel build(const std::string &family, const std::string &ratioKey)
    {
        const Series &series = m_members.front().value->series;
        m_panel = {family, series.key.metric, series.unit, series.better,
                   m_members.front().swept.key};
        ParameterValues columns;
        for (const Member &member : m_members)
            columns.insert(member.swept.value);
        m_panel.columns.assign(columns.begin(), columns.end());
        m_panel.isNumeric = areNumbers(columns);
        dropTiedParameters(m_members, columns.size());
        chooseReference(ratioKey);
        addCurves();
        addRatios();
        return std::move(m_panel);
    }

private:
    void chooseReference(const std::string &wanted)
    {
        Values values;
        for (const Member &member : m_members) {
            for (const Parameter &one : member.coordinates)
                values[one.key].insert(one.value);
        }
        for (const auto &[key, all] : values) {
            if (all.size() > 1)
                m_panel.varying.push_back(key);
        }
        std::ranges::stable_sort(m_panel.varying, {}, [&](const std::string &key) {
            return std::tuple(key != coordinates::revision, key != coordinates::machine,
                              areNumbers(values[key]), values[key].size());
        });
        if (m_panel.varying.empty())
            return;
        const std::string key =
            std::ranges::count(m_panel.varying, wanted) > 0 ? wanted : m_panel.varying.front();
        m_panel.reference = {key, key == coordinates::revision
                                      ? m_sides[m_members.front().side].label
                                      : *values[key].begin()};
    }

    std::string labelOf(const Member &member) const
    {
        std::vector<std::string> parts;
        for (const Parameter &one : member.coordinates) {
            const bool needsKey = one.key != coordinates::revision
                                  && one.key != coordinates::machine
                                  && !std::ranges::any_of(one.value, isLetter);
            if (std::ranges::count(m_panel.varying, one.key) > 0)
                parts.push_back(needsKey ? one.key + "=" + one.value : one.value);
        }
        return parts.empty() ? member.coordinates.back().value : joined(parts, " · ");
    }

    static std::string identityOf(std::span<const Parameter> all, std::string_view without)
    {
        std::string identity;
        for (const Parameter &one : all) {
            if (one.key != without)
                identity.append(one.key).append("=").append(one.value).append("\n");
        }
        return identity;
    }

    void addCurves()
    {
        std::map<std::string, std::map<std::size_t, std::vector<const Member *>>, ValueOrder>
            groups;
        for (const Member &member : m_members)
            groups[identityOf(member.coordinates, coordinates::revision)][member.side].push_back(
                &member);
        std::size_t group = 0;
        for (const auto &[identity, revisions] : groups) {
            for (const auto &[side, members] : revisions)
                addCurve(members, group);
            ++group;
        }
    }

    void addCurve(std::span<const Member *const> members, std::size_t group)
    {
        const Member &first = *members.front();
        Curve curve{first.value->series.key.machine, m_sides[first.side].commit};
        curve.parameters.assign(first.coordinates.begin() + 1, first.coordinates.end() - 1);
        curve.label = labelOf(first);
        curve.isReference = std::ranges::count(first.coordinates, m_panel.reference) > 0;
        curve.group = group;
        curve.age = m_sides.size() - 1 - first.side;
        for (const Member *member : members) {
            const auto column = static_cast<std::size_t>(
                std::ranges::lower_bound(m_panel.columns, member->swept.value, ValueOrder())
                - m_panel.columns.begin());
            curve.points.push_back({m_panel.isNumeric
                                        ? numberOfParameter(member->swept.value).value()
                                        : static_cast<double>(column),
                                    column, member->value->value, std::nullopt,
                                    member->value->series.key.benchmark, member->value->commit});
        }
        std::ranges::stable_sort(curve.points, {}, &SweepPoint::x);
        m_peers[identityOf(first.coordinates, m_panel.reference.key)].push_back(
            m_panel.curves.size());
        m_panel.curves.push_back(std::move(curve));
    }

    void addRatios()
    {
        for (const auto &[identity, peers] : m_peers) {
            std::map<std::size_t, const SweepPoint *> references;
            for (const std::size_t peer : peers) {
                for (const SweepPoint &point : m_panel.curves[peer].points) {
                    if (m_panel.curves[peer].isReference)
                        references[point.column] = &point;
                }
            }
            for (const std::size_t peer : peers) {
                for (SweepPoint &point : m_panel.curves[peer].points) {
                    const SweepPoint *reference =
                        m_panel.curves[peer].isReference ? nullptr : references[point.column];
                    // If both revisions use the same measurement, a ratio of 1 would falsely claim
                    // "unchanged".
                    if (reference
                        && (m_panel.reference.key != coordinates::revision
                            || reference->commit != point.commit))
                        point.reference = reference->value;
                }
            }
        }
    }

    std::vector<Member> m_members;
    std::span<const SweepSide> m_sides;
    SweepPanel m_panel;
    /// The indices of the curves, grouped so that those of a group differ only in the coordinate
    /// that the ratios compare.
    std::map<std::string, std::vector<std::size_t>> m_peers;
};

} // namespace

std::vector<SweepPanel> sweepOf(std::span<const SweepSide> sides, const std::string &key,
                                const std::string &ratioKey)
{
    std::map<std::tuple<std::string, int, std::string, std::string>, std::vector<Member>> members;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        for (const SweepSide::Value &value : sides[side].values) {
            const Series &series = value.series;
            const Family family = series.family();
            const Parameter *swept = parameterOf(family, key);
            if (!swept)
                continue;
            Member member{side, &value, *swept};
            member.coordinates.push_back({coordinates::machine, series.key.machine});
            std::ranges::copy_if(family.parameters, std::back_inserter(member.coordinates),
                                 [swept](const Parameter &one) { return &one != swept; });
            member.coordinates.push_back({coordinates::revision, sides[side].label});
            members[{family.name, metricRank(series.key.metric), series.key.metric, series.unit}]
                .push_back(std::move(member));
        }
    }
    std::vector<SweepPanel> panels;
    panels.reserve(members.size());
    for (auto &[place, ofPanel] : members)
        panels.push_back(
            PanelBuilder(std::move(ofPanel), sides).build(std::get<0>(place), ratioKey));
    return panels;
}

} // namespace benchtrail
