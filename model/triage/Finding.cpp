#include "model/triage/Finding.h"

#include <algorithm>
#include <tuple>

namespace benchtrail {

void sortWorstFirst(std::vector<Finding> &findings)
{
    std::ranges::stable_sort(findings, {}, [](const Finding &finding) {
        return std::tuple(finding.direction, finding.recoveredAt.has_value(), finding.provisional,
                          finding.type == FindingType::Golden,
                          -magnitude(finding.before, finding.after));
    });
}

} // namespace benchtrail
