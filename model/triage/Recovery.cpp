#include "model/triage/Recovery.h"
#include "model/statistics/Noise.h"
#include "model/verdicts/Verdicts.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace benchtrail {
namespace {

/// A regression has recovered once no more than this share of it remains.
constexpr double remainingShare = 0.25;

/// A better level counts as a dip if it lasts at most `longestDip` measured commits. The longer
/// limit applies if the improvement is suspiciously large.
constexpr std::size_t longestDip = 8;
constexpr std::size_t longestSuspiciousDip = 60;

/// A series is unstable from this many flips on. Two regressions that were both fixed make four,
/// which is not enough.
constexpr std::size_t leastFlips = 5;
constexpr std::size_t longestStayOfFlip = 100;
constexpr std::size_t shortestSettled = 40;

bool continues(const Finding &earlier, const Finding &later, const MeasuredCommits &measured)
{
    if (earlier.type != FindingType::Drift || later.type != FindingType::Drift
        || earlier.direction != later.direction)
        return false;
    return 4 * measured.between(earlier.commit, later.previousCommit)
           <= measured.between(earlier.previousCommit, earlier.commit)
                  + measured.between(later.previousCommit, later.commit);
}

/// Returns how much of the finding's change remains at `value`: 1 at its `after`, and 0 at its
/// `before`.
double shareLeftAt(double value, const Finding &finding)
{
    return (value - finding.before) / (finding.after - finding.before);
}

/// Marks the flips that begin with the first finding, if there are enough, and returns how many
/// findings that covers.
std::size_t markFlipsFromFirst(std::span<Finding> findings, const Series &series,
                               const MeasuredCommits &measured)
{
    constexpr double slack = 0.3;
    const Finding &first = findings.front();
    const auto isWithin = [&](double value) {
        return std::abs(shareLeftAt(value, first) - 0.5) <= 0.5 + slack;
    };
    std::size_t flips = 0;
    std::size_t last = 0;
    // The longest stay at each of the two levels, keyed by the direction of the flip that led to
    // it.
    std::map<Direction, std::size_t> longestStays;
    std::size_t next = 0;
    for (; next < findings.size(); ++next) {
        const Finding &finding = findings[next];
        const std::size_t stay = measured.between(findings[last].commit, finding.commit);
        if (!isWithin(finding.before) || !isWithin(finding.after) || stay > longestStayOfFlip)
            break;
        if (std::abs(finding.after - finding.before) > std::abs(first.after - first.before) / 2) {
            ++flips;
            std::size_t &longest = longestStays[findings[last].direction];
            longest = std::max(longest, stay);
            last = next;
        }
    }
    if (flips < leastFlips)
        return 0;
    // If the last stay is far longer than any other at that level, the series has settled, and the
    // change that led there is not a flip.
    const CommitId end =
        next < findings.size() ? findings[next].commit : series.latestCommit.value_or(first.commit);
    const bool hasSettled = measured.between(findings[last].commit, end)
                            > std::max(3 * longestStays[findings[last].direction], shortestSettled);
    for (Finding &finding : findings.first(hasSettled ? last : last + 1))
        finding.isFlip = true;
    return last + 1;
}

/// Whether the improvement only went back to where an earlier regression had started.
bool isRevert(const Finding &improvement, std::span<const Finding> earlier)
{
    return std::ranges::any_of(earlier, [&](const Finding &finding) {
        return finding.direction == Direction::Regression && !finding.isOfDip
               && std::abs(shareLeftAt(improvement.after, finding)) < remainingShare;
    });
}

/// Looks for the start of a dip that the last finding, a regression, ends.
void markDipBeforeLast(std::span<Finding> findings, const Series &series,
                       const MeasuredCommits &measured)
{
    Finding &end = findings.back();
    for (std::size_t i = findings.size() - 1; i-- > 0;) {
        const Finding &start = findings[i];
        if (start.direction != Direction::Improvement || start.isFlip
            || measured.between(start.commit, end.commit) > longestSuspiciousDip)
            return;
        const bool isSuspicious =
            magnitude(start.before, end.before) >= std::log(suspiciousFactor)
            && magnitude(start.before, end.after) < std::log(suspiciousFactor);
        if ((!isSuspicious && measured.between(start.commit, end.commit) > longestDip)
            || isRevert(start, findings.first(i)))
            continue;
        const double tolerance =
            series.kind == Kind::Exact
                ? defaultThreshold(series)
                : std::max(
                    2 * end.noise,
                    std::min(remainingShare * magnitude(end.before, end.after), narrowestBand));
        const bool endsWorse =
            directionOf(start.before, end.after, series.better) == Direction::Regression
            && magnitude(start.before, end.after) > tolerance;
        if (endsWorse && !isSuspicious)
            continue;
        for (Finding &finding : findings.subspan(i))
            finding.isOfDip = true;
        if (endsWorse) { // only what it lost since before the dip is a regression
            end.isOfDip = false;
            end.before = start.before;
        }
        return;
    }
}

void markRecovery(Finding &regression, std::span<const Finding> later)
{
    const auto fix = std::ranges::find_if(later, [&](const Finding &finding) {
        return finding.direction == Direction::Improvement && !finding.provisional
               && !finding.isOfDip && shareLeftAt(finding.after, regression) <= remainingShare;
    });
    if (fix != later.end())
        regression.recoveredAt = fix->commit;
}

} // namespace

MeasuredCommits::MeasuredCommits(const Catalog &catalog, const std::string &machine)
    : m_timeline(catalog.timeline)
{
    const std::set<CommitId> &measured = catalog.coverage.at(machine);
    std::size_t count = 0;
    for (const Commit &commit : m_timeline.commits())
        m_countUpTo.push_back(count += measured.count(commit.id));
}

std::size_t MeasuredCommits::between(CommitId one, CommitId other) const
{
    const std::size_t first = m_countUpTo[m_timeline.indexOf(one).value()];
    return std::max(first, m_countUpTo[m_timeline.indexOf(other).value()]) - first;
}

std::vector<Finding> relateFindings(std::vector<Finding> findings, const Series &series,
                                    const MeasuredCommits &measured)
{
    std::vector<Finding> joined;
    for (Finding &finding : findings) {
        if (!joined.empty() && continues(joined.back(), finding, measured)) {
            joined.back().commit = finding.commit;
            joined.back().after = finding.after;
        } else {
            joined.push_back(std::move(finding));
        }
    }
    const std::span<Finding> all(joined);
    for (std::size_t i = 0; series.kind == Kind::Noisy && i < all.size();)
        i += std::max<std::size_t>(1, markFlipsFromFirst(all.subspan(i), series, measured));
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].direction == Direction::Regression && !all[i].isFlip)
            markDipBeforeLast(all.first(i + 1), series, measured);
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].direction == Direction::Regression && !all[i].isOfDip)
            markRecovery(all[i], all.subspan(i + 1));
    }
    return joined;
}

} // namespace benchtrail
