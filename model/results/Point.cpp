#include "model/results/Point.h"

#include "model/statistics/Statistics.h"

#include <algorithm>

namespace benchtrail {

std::string_view nameOf(Status status)
{
    switch (status) {
    case Status::Failed:
        return "failed";
    case Status::Skipped:
        return "skipped";
    case Status::Ok:
        break;
    }
    return "ok";
}

void Samples::add(const Samples &later)
{
    status = std::min(status, later.status);
    values.insert(values.end(), later.values.begin(), later.values.end());
    failureCount += later.failureCount;
    if (later.lastRetry)
        lastRetry = later.lastRetry;
}

Point Samples::point(CommitId commit) const
{
    if (values.empty())
        return {.commit = commit, .status = std::max(status, Status::Failed)};
    const auto [minimum, maximum] = std::ranges::minmax(values);
    return {commit, Status::Ok, median(values), minimum, maximum, values.size()};
}

} // namespace benchtrail
