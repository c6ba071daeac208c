#include "model/triage/Finding.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace benchtrail {

bool Finding::isSuspicious() const
{
    return direction == Direction::Improvement
           && magnitude(before, after) >= std::log(suspiciousFactor);
}

void sortWorstFirst(std::vector<Finding> &findings)
{
    std::ranges::stable_sort(findings, {}, [](const Finding &finding) {
        return std::tuple(finding.direction, finding.isFlip, finding.isOfDip,
                          finding.recoveredAt.has_value(), finding.provisional,
                          finding.type == FindingType::Golden,
                          -magnitude(finding.before, finding.after));
    });
}

} // namespace benchtrail
