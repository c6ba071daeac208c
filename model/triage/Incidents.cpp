#include "model/triage/Incidents.h"

#include "model/results/Run.h"
#include "model/statistics/Statistics.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace benchtrail {
namespace {

/// A step of at least this many standard deviations is sharp: its position can be trusted.
constexpr double sharpStep = 5;
/// How many measured commits away from its cause noise may place a step. The reach is longer for an
/// event with `many` findings or more, since a few of many will lie further out.
constexpr std::size_t usualReach = 3;
constexpr std::size_t reachAmongMany = 8;
constexpr std::size_t many = 5;

/// An inclusive range of timeline indices.
struct Stretch
{
    std::size_t first = 0;
    std::size_t last = 0;

    bool holds(std::size_t index) const { return first <= index && index <= last; }
};

/// The indices of the timeline that could hold the cause of a finding.
struct Range
{
    std::size_t finding = 0;
    std::size_t first = 0;
    std::size_t last = 0;
    /// Where an event may lie for this finding to join it. `amongMany` applies to an event with
    /// many findings, and `usual` to any other.
    Stretch usual;
    Stretch amongMany;
};

/// Builds an incident whose range is the intersection of the placed ranges. If a person merged
/// ranges that do not overlap, it is the range that spans them all.
Incident incidentOf(std::span<const Range> placed, std::span<const Range> displaced,
                    std::span<const Finding> findings, const Timeline &timeline)
{
    const Finding &worst = findings[placed.front().finding];
    Incident incident{.direction = worst.direction,
                      .displacedCount = displaced.size(),
                      .isDrift = worst.type == FindingType::Drift,
                      .isRecovered = true,
                      .isRetired = true,
                      .isOfDip = true,
                      .isClosed = true};
    Range common = placed.front();
    Range whole = placed.front();
    for (const Range &range : placed) {
        common = {0, std::max(common.first, range.first), std::min(common.last, range.last)};
        whole = {0, std::min(whole.first, range.first), std::max(whole.last, range.last)};
    }
    std::vector<Range> ranges(placed.begin(), placed.end());
    ranges.insert(ranges.end(), displaced.begin(), displaced.end());
    const SeriesKey *firstKey = &worst.key;
    for (const Range &range : ranges) {
        const Finding &finding = findings[range.finding];
        incident.isOfDip = incident.isOfDip && finding.isOfDip;
        incident.findings.push_back(range.finding);
        incident.isRecovered = incident.isRecovered && finding.recoveredAt;
        incident.isClosed = incident.isClosed && finding.isClosed;
        incident.isRetired = incident.isRetired && (finding.isRetired || finding.recoveredAt);
        // The first key goes into the incident's id. Names are compared by bytes and not in natural
        // order, because ids that users have already noted were made that way.
        const bool isFirst = finding.key.benchmark == firstKey->benchmark
                                 ? finding.key < *firstKey
                                 : finding.key.benchmark < firstKey->benchmark;
        firstKey = isFirst ? &finding.key : firstKey;
    }
    incident.isRetired = incident.isRetired && !incident.isRecovered;
    for (const std::size_t index : incident.findings) {
        if (findings[index].isClosed == incident.isClosed)
            incident.ruling = std::max(incident.ruling, findings[index].ruling);
    }
    const Range &range = common.first <= common.last ? common : whole;
    const Commit &previous = timeline.commits()[std::max<std::size_t>(range.first, 1) - 1];
    const Commit &commit = timeline.commits()[range.last];
    incident.previousCommit = previous.id;
    incident.commit = commit.id;
    incident.suspectCount =
        static_cast<std::size_t>(std::max<std::int64_t>(1, *commit.position - *previous.position));
    incident.id = fmt::format(
        "{}-{}", shortName(commit.name),
        digestOf(fmt::format("{}\n{}\n{}\n{}{}", firstKey->benchmark, firstKey->metric,
                             firstKey->machine, nameOf(worst.direction), nameOf(worst.type)))
            .substr(0, 4));
    return incident;
}

/// Groups findings that may join one another (see groupIntoIncidents()) into incidents.
class Grouper
{
public:
    Grouper(std::span<const Finding> findings, const Catalog &catalog, std::vector<Range> ranges)
        : m_findings(findings), m_catalog(catalog), m_ranges(std::move(ranges)),
          m_support(catalog.timeline.commits().size(), 0)
    {
        for (Range &range : m_ranges) {
            range.usual = reachOf(range, usualReach);
            range.amongMany = findingOf(range).clarity() < sharpStep
                                  ? reachOf(range, reachAmongMany)
                                  : range.usual;
            const std::size_t weight = weightOf(range);
            for (std::size_t i = range.first; i <= range.last; ++i)
                m_support[i] += weight;
        }
    }

    /// Repeatedly picks the commit with the most support, and makes an incident of the findings
    /// that point at it.
    void addTo(std::vector<Incident> &incidents)
    {
        while (!m_ranges.empty()) {
            const auto at =
                static_cast<std::size_t>(std::ranges::max_element(m_support) - m_support.begin());
            const std::vector<Range> placed =
                take([at](const Range &range) { return range.first <= at && at <= range.last; });
            const std::vector<Range> displaced = takeDisplaced(at, placed);
            incidents.push_back(incidentOf(placed, displaced, m_findings, m_catalog.timeline));
        }
    }

private:
    const Finding &findingOf(const Range &range) const { return m_findings[range.finding]; }
    double sizeOf(const Range &range) const
    {
        return magnitude(findingOf(range).before, findingOf(range).after);
    }
    /// Weights are integers, so that subtracting one from m_support leaves no rounding error.
    std::size_t weightOf(const Range &range) const
    {
        return 1 + static_cast<std::size_t>(10 * std::min(findingOf(range).clarity(), sharpStep));
    }

    template <typename Test>
    std::vector<Range> take(const Test &isWanted)
    {
        std::vector<Range> taken;
        std::erase_if(m_ranges, [&](const Range &range) {
            if (!isWanted(range))
                return false;
            for (std::size_t i = range.first; i <= range.last; ++i)
                m_support[i] -= weightOf(range);
            taken.push_back(range);
            return true;
        });
        return taken;
    }

    /// Returns the indices at which the step could really lie, if noise displaced it by up to
    /// `reach` measured commits.
    Stretch reachOf(const Range &range, std::size_t reach) const
    {
        const Finding &finding = findingOf(range);
        Stretch stretch{range.first, range.last};
        if (finding.type != FindingType::Step || finding.noise == 0)
            return stretch;
        const std::set<CommitId> &measured = m_catalog.coverage.at(finding.key.machine);
        const std::span<const Commit> mainLine = m_catalog.timeline.mainLine();
        for (std::size_t count = 0; stretch.first > 0; --stretch.first) {
            if ((count += measured.count(mainLine[stretch.first - 1].id)) > reach)
                break;
        }
        for (std::size_t count = 0; stretch.last + 1 < mainLine.size(); ++stretch.last) {
            if ((count += measured.count(mainLine[stretch.last].id)) > reach)
                break;
        }
        return stretch;
    }

    /// Takes the nearby findings that belong to the event at `at`. A step that is not sharp joins
    /// any nearby event. A sharp step joins only if it is one of a few stragglers beside many steps
    /// of a similar size, since outliers can make a step look early or late.
    std::vector<Range> takeDisplaced(std::size_t at, std::span<const Range> placed)
    {
        constexpr double alike = 1.5;
        std::set<SeriesId> seen;
        std::vector<double> sizes;
        for (const Range &range : placed) {
            seen.insert(findingOf(range).series);
            sizes.push_back(sizeOf(range));
        }
        const double usualSize = median(sizes);
        const double largest = std::ranges::max(sizes);
        std::set<std::size_t> near;
        std::map<std::size_t, std::size_t> countAt;
        for (const Range &range : m_ranges) {
            if ((placed.size() >= many ? range.amongMany : range.usual).holds(at)) {
                near.insert(range.finding);
                ++countAt[range.last];
            }
        }
        return take([&](const Range &range) {
            // A much larger step is a separate event, and must not be hidden inside a smaller one.
            if (!near.contains(range.finding) || sizeOf(range) > alike * largest)
                return false;
            const bool isStraggler =
                placed.size() >= many && 3 * countAt[range.last] <= placed.size()
                && sizeOf(range) < alike * usualSize && usualSize < alike * sizeOf(range);
            return (findingOf(range).clarity() < sharpStep || isStraggler)
                   && seen.insert(findingOf(range).series).second;
        });
    }

    std::span<const Finding> m_findings;
    const Catalog &m_catalog;
    std::vector<Range> m_ranges;
    /// For each index of the timeline, the weight of the ranges that hold it.
    std::vector<std::size_t> m_support;
};

} // namespace

std::vector<Incident> groupIntoIncidents(std::span<const Finding> findings, const Catalog &catalog,
                                         std::span<const Decision> log)
{
    const Timeline &timeline = catalog.timeline;
    std::map<std::tuple<Direction, bool, bool, std::optional<std::size_t>>, std::vector<Range>>
        sorts;
    std::map<std::size_t, std::vector<Range>> regrouped;
    for (std::size_t i = 0; i < findings.size(); ++i) {
        const Finding &finding = findings[i];
        if (finding.isFlip && !finding.ruling && !finding.group)
            continue;
        const std::size_t last = timeline.indexOf(finding.commit).value();
        const Range range{i, std::min(timeline.indexOf(finding.previousCommit).value() + 1, last),
                          last};
        (finding.group ? regrouped[*finding.group]
                       : sorts[{finding.direction, finding.type == FindingType::Drift,
                                finding.isOfDip, finding.isClosed ? finding.ruling : std::nullopt}])
            .push_back(range);
    }
    std::vector<Incident> incidents;
    for (const auto &[decision, ranges] : regrouped)
        incidents.emplace_back(incidentOf(ranges, {}, findings, timeline)).blamedCommit =
            log[decision].commit;
    for (auto &[sort, ranges] : sorts)
        Grouper(findings, catalog, std::move(ranges)).addTo(incidents);
    return incidents;
}

} // namespace benchtrail
