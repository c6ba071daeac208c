#include "model/triage/Ranking.h"

#include "model/statistics/Statistics.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <unordered_set>
#include <utility>

namespace benchtrail {
namespace {

/// A step deserves a meeting if it is large, or clear beside the noise, or one of many.
constexpr double largeStep = 0.1;
constexpr double leastClarity = 3;
constexpr std::size_t manySteps = 5;

/// An incident this many measured commits old has half the weight of a fresh one.
constexpr double halfLife = 20;
/// A series stops counting as unstable this many measured commits after its last flip.
constexpr std::size_t unstableFor = 200;

/// Whether the finding counts towards its incident's size. Recovered and retired findings count
/// only when the whole incident is recovered or retired.
bool counts(const Finding &finding, const Incident &incident)
{
    return (!finding.recoveredAt && !finding.isRetired) || incident.isRecovered
           || incident.isRetired;
}

/// `ruled` holds the series whose threshold a rule sets. The user has said what matters there, so
/// their findings are never minor.
bool isMinor(const Incident &incident, std::span<const Finding> findings,
             const std::unordered_set<SeriesId> &ruled)
{
    if (incident.ruling || incident.isClosed)
        return false;
    std::size_t firm = 0;
    for (const std::size_t index : incident.findings) {
        const Finding &finding = findings[index];
        if (!counts(finding, incident))
            continue;
        const double size = magnitude(finding.before, finding.after);
        if (finding.noise == 0 || finding.group || ruled.contains(finding.series)
            || size >= std::log1p(largeStep) || finding.clarity() >= leastClarity)
            return false;
        firm += finding.provisional ? 0U : 1U;
    }
    return firm < manySteps;
}

double weightOf(const Incident &incident, std::span<const Finding> findings,
                const Timeline &timeline)
{
    // Each size is capped at tenfold. Sizes add in quadrature, so n equal findings weigh as much as
    // the square root of n.
    const double largest = std::log(10);
    double size = 0;
    for (const std::size_t index : incident.findings) {
        const Finding &finding = findings[index];
        if (counts(finding, incident))
            size = std::hypot(size, std::min(magnitude(finding.before, finding.after), largest)
                                        * (finding.provisional ? 0.5 : 1));
    }
    const std::size_t age =
        timeline.mainLine().size() - 1 - timeline.indexOf(incident.commit).value();
    return size / (1 + static_cast<double>(age) / halfLife);
}

std::vector<UnstableSeries> unstableSeriesOf(std::span<const Finding> findings,
                                             const Timeline &timeline)
{
    std::map<std::pair<SeriesKey, std::string_view>, std::vector<const Finding *>> flipsOfSeries;
    for (const Finding &finding : findings) {
        if (finding.isFlip)
            flipsOfSeries[{finding.key, finding.unit}].push_back(&finding);
    }
    std::vector<UnstableSeries> unstable;
    for (const auto &[key, flips] : flipsOfSeries) {
        const Finding &last = **std::ranges::max_element(
            flips, {}, [&](const Finding *flip) { return timeline.indexOf(flip->commit); });
        if (timeline.indexOf(last.commit).value() + unstableFor < timeline.mainLine().size())
            continue;
        std::vector<double> lows;
        std::vector<double> highs;
        for (const Finding *flip : flips) {
            lows.push_back(std::min(flip->before, flip->after));
            highs.push_back(std::max(flip->before, flip->after));
        }
        unstable.push_back({last.series, last.key, last.unit, median(lows), median(highs),
                            flips.size(), last.commit});
    }
    return unstable;
}

} // namespace

void rankAgenda(Agenda &agenda, const Catalog &catalog, const Rules &rules)
{
    std::unordered_set<SeriesId> ruled;
    for (const Series &series : catalog.series) {
        if (rules.thresholdsFor(series).isSet())
            ruled.insert(series.id);
    }
    // Closed incidents are not moved down, or the list would reorder itself in the middle of a
    // meeting.
    using Rank = std::tuple<Direction, bool, bool, double, std::size_t>;
    std::map<Rank, Incident> ranked;
    for (Incident &incident : agenda.incidents) {
        incident.isMinor = isMinor(incident, agenda.findings, ruled);
        const Rank rank{incident.direction, incident.isMinor,
                        incident.isRecovered || incident.isRetired || incident.isOfDip,
                        -weightOf(incident, agenda.findings, catalog.timeline),
                        incident.findings.front()};
        ranked.emplace(rank, std::move(incident));
    }
    agenda.incidents.clear();
    for (auto &[rank, incident] : ranked)
        agenda.incidents.push_back(std::move(incident));
    agenda.unstable = unstableSeriesOf(agenda.findings, catalog.timeline);
}

} // namespace benchtrail
