#include "model/triage/Recovery.h"

#include <cmath>

namespace benchtrail {
namespace {

/// A regression has recovered once no more than this share of it remains.
constexpr double remainingShare = 0.25;

bool continues(const Finding &earlier, const Finding &later, const Timeline &timeline)
{
    if (earlier.type != FindingType::Drift || later.type != FindingType::Drift
        || earlier.direction != later.direction)
        return false;
    const auto place = [&](CommitId commit) {
        return static_cast<double>(timeline.indexOf(commit).value_or(0));
    };
    const double pause = place(later.previousCommit) - place(earlier.commit);
    const double length = place(earlier.commit) - place(earlier.previousCommit)
                          + place(later.commit) - place(later.previousCommit);
    return pause <= length / 4;
}

} // namespace

std::vector<Finding> joinDriftsAndMarkRecoveries(std::vector<Finding> findings,
                                                 const Timeline &timeline)
{
    std::vector<Finding> joined;
    for (Finding &finding : findings) {
        if (!joined.empty() && continues(joined.back(), finding, timeline)) {
            joined.back().commit = finding.commit;
            joined.back().after = finding.after;
        } else {
            joined.push_back(std::move(finding));
        }
    }
    for (auto regression = joined.begin(); regression != joined.end(); ++regression) {
        if (regression->direction != Direction::Regression)
            continue;
        for (auto later = regression + 1; later != joined.end() && !regression->recoveredAt;
             ++later) {
            const double remaining =
                (later->after - regression->before) / (regression->after - regression->before);
            if (later->direction == Direction::Improvement && !later->provisional
                && remaining <= remainingShare)
                regression->recoveredAt = later->commit;
        }
    }
    return joined;
}

} // namespace benchtrail
