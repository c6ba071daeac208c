#include "model/verdicts/History.h"

#include <algorithm>
#include <utility>

namespace benchtrail {

History History::before(std::size_t end, std::size_t count) const
{
    const auto first = static_cast<std::ptrdiff_t>(end - std::min(end, count));
    const auto last = static_cast<std::ptrdiff_t>(end);
    History part;
    part.places.assign(places.begin() + first, places.begin() + last);
    part.values.assign(values.begin() + first, values.begin() + last);
    return part;
}

History historyOf(Trend trend, const Timeline &timeline)
{
    History history{.values = std::move(trend.values)};
    history.places.reserve(trend.commits.size());
    for (const CommitId commit : trend.commits)
        history.places.push_back(timeline.indexOf(commit).value());
    return history;
}

} // namespace benchtrail
