#include "model/triage/Attachment.h"

#include "model/statistics/Noise.h"
#include "model/triage/MainLineIndex.h"
#include "model/verdicts/Verdicts.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

namespace benchtrail {
namespace {

/// A decision attaches to a finding at most this far away, counted in commits that the finding's
/// machine measured.
constexpr std::size_t reach = 5;

class Attacher
{
public:
    Attacher(Agenda &agenda, const Catalog &catalog, const Rules &rules)
        : m_agenda(agenda), m_catalog(catalog), m_rules(rules), m_timeline(catalog.timeline),
          m_commits(catalog.timeline)
    {
        for (std::size_t i = 0; i < agenda.findings.size(); ++i)
            m_findingsOf[agenda.findings[i].series].push_back(i);
        for (const Series &series : catalog.series) {
            for (const SeriesKey &key : series.formerKeys)
                m_byFormerKey.emplace(key, &series);
        }
    }

    void apply(std::size_t index)
    {
        const Decision &decision = m_agenda.decisions[index];
        for (const Subject &subject : decision.subjects) {
            const Series *series = seriesOf(subject);
            const std::optional<std::size_t> at = m_commits.of(subject.commit);
            if (!series || !at)
                continue;
            if (decision.action == Action::Add)
                addIfMissing(*series, subject, *at, decision.direction);
            for (const bool isGolden : {false, true}) {
                if (Finding *finding = nearest(*series, *at, decision.direction, isGolden))
                    attach(*finding, *series, subject, index);
            }
        }
    }

    /// Adds a provisional finding where a series got worse again just after an accepted step.
    /// Detection would miss it, because it needs several points at a level before it can see a step
    /// from there.
    void flagStepsOnAccepted()
    {
        for (const auto &[id, accepted] : m_accepted) {
            const auto &[series, subject, at] = accepted;
            const std::size_t latest = series->latestCommit ? indexOf(*series->latestCommit) : 0;
            const bool isExplained =
                std::ranges::any_of(m_findingsOf[id], [&, since = at](std::size_t i) {
                    const Finding &finding = m_agenda.findings[i];
                    return finding.type != FindingType::Golden && indexOf(finding.commit) >= since
                           && !finding.isClosed;
                });
            if (latest <= at || isExplained || distance(*series, at, latest) > reach
                || !goesBeyond(*series->latestValue, *subject, bandOf(*series)))
                continue;
            add(*series, latest, subject->after, *series->latestValue).provisional = true;
        }
    }

private:
    struct Accepted
    {
        const Series *series = nullptr;
        const Subject *subject = nullptr;
        std::size_t at = 0;
    };

    /// How far a value may lie from one that was decided on, and still be that change.
    double bandOf(const Series &series) const
    {
        if (series.kind == Kind::Exact)
            return defaultThreshold(series);
        if (!series.noise || series.latestValue.value_or(0) == 0)
            return assumedBand;
        const Thresholds thresholds = m_rules.thresholdsFor(series);
        return std::max({std::expm1(deviationsInBand * *series.noise),
                         thresholds.isSet() ? thresholds.relative.value_or(0) : narrowestBand,
                         thresholds.absolute.value_or(0) / std::abs(*series.latestValue)});
    }
    std::size_t indexOf(CommitId commit) const { return m_timeline.indexOf(commit).value(); }
    bool isMeasured(const Series &series, std::size_t index) const
    {
        return m_catalog.coverage.at(series.key.machine).contains(m_timeline.commits()[index].id);
    }

    const Series *seriesOf(const Subject &subject) const
    {
        const SeriesKey key{m_rules.presentName(subject.key.benchmark), subject.key.metric,
                            subject.key.machine};
        const auto found =
            std::ranges::lower_bound(m_catalog.series, key, std::less<>(), &Series::key);
        if (found != m_catalog.series.end() && found->key == key)
            return &*found;
        const auto former = m_byFormerKey.find(subject.key);
        return former == m_byFormerKey.end() ? nullptr : former->second;
    }

    /// Returns the number of measured commits between two indices. Counting stops once it exceeds
    /// `reach`.
    std::size_t distance(const Series &series, std::size_t one, std::size_t other) const
    {
        std::size_t count = 0;
        for (std::size_t i = std::min(one, other) + 1; i <= std::max(one, other) && count <= reach;
             ++i)
            count += isMeasured(series, i) ? 1U : 0U;
        return count;
    }

    Finding *nearest(const Series &series, std::size_t at, Direction direction, bool isGolden)
    {
        Finding *best = nullptr;
        std::size_t bestDistance = reach + 1;
        for (const std::size_t i : m_findingsOf[series.id]) {
            Finding &finding = m_agenda.findings[i];
            if (finding.direction != direction || (finding.type == FindingType::Golden) != isGolden)
                continue;
            // A drift's end moves as the drift continues, so a decision anywhere inside it counts
            // as near.
            const bool isWithin = finding.type == FindingType::Drift
                                  && indexOf(finding.previousCommit) < at
                                  && at < indexOf(finding.commit);
            if (const std::size_t away =
                    isWithin ? 1 : distance(series, at, indexOf(finding.commit));
                away < bestDistance) {
                best = &finding;
                bestDistance = away;
            }
        }
        return best;
    }

    void attach(Finding &finding, const Series &series, const Subject &subject, std::size_t index)
    {
        const Decision &decision = m_agenda.decisions[index];
        if (decision.action == Action::Regroup)
            finding.group = index;
        if (decision.action == Action::Assign)
            finding.ownership = index;
        // A closing ruling does not apply once the finding has become worse than what was ruled on.
        // Golden findings are exempt, because any further step in their series is a finding of its
        // own.
        if (!decision.isRuling()
            || (decision.closes() && finding.type != FindingType::Golden
                && goesBeyond(finding.after, subject, bandOf(series))))
            return;
        finding.ruling = finding.ownership = index;
        finding.isClosed = decision.closes();
        if (finding.type == FindingType::Golden || finding.direction != Direction::Regression)
            return;
        if (decision.action == Action::Accepted)
            m_accepted[series.id] = {&series, &subject, indexOf(finding.commit)};
        else
            m_accepted.erase(series.id);
    }

    void addIfMissing(const Series &series, const Subject &subject, std::size_t at,
                      Direction direction)
    {
        if (at == 0)
            return;
        if (Finding *detected = nearest(series, at, direction, false);
            detected && distance(series, at, indexOf(detected->commit)) <= 1) {
            // A person who adds it wants it on the agenda, however faint or common it looks.
            detected->isFlip = detected->isOfDip = false;
            detected->noise = 0;
            return;
        }
        Finding &finding = add(series, at, subject.before, subject.after);
        finding.direction = direction;
        finding.isAdded = true;
    }

    Finding &add(const Series &series, std::size_t at, double before, double after)
    {
        std::size_t previous = at - 1;
        while (previous > 0 && !isMeasured(series, previous))
            --previous;
        m_findingsOf[series.id].push_back(m_agenda.findings.size());
        return m_agenda.findings.emplace_back(
            Finding{series.id, series.key, series.unit, FindingType::Step, Direction::Regression,
                    m_timeline.commits()[previous].id, m_timeline.commits()[at].id, before, after});
    }

    Agenda &m_agenda;
    const Catalog &m_catalog;
    const Rules &m_rules;
    const Timeline &m_timeline;
    MainLineIndex m_commits;
    std::unordered_map<SeriesId, std::vector<std::size_t>> m_findingsOf;
    std::map<SeriesId, Accepted> m_accepted;
    std::map<SeriesKey, const Series *> m_byFormerKey;
};

} // namespace

bool goesBeyond(double value, const Subject &subject, double band)
{
    return (value - subject.after) * (subject.after - subject.before) > 0
           && magnitude(subject.after, value) > std::log1p(band);
}

void attachDecisions(Agenda &agenda, const Catalog &catalog, const Rules &rules)
{
    if (agenda.decisions.empty())
        return;
    Attacher attacher(agenda, catalog, rules);
    for (const std::size_t index : standingDecisions(agenda.decisions))
        attacher.apply(index);
    attacher.flagStepsOnAccepted();
}

} // namespace benchtrail
