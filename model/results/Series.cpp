#include "model/results/Series.h"

#include "model/base/Text.h"

#include <algorithm>
#include <array>

namespace benchtrail {

bool SeriesKey::operator<(const SeriesKey &other) const
{
    if (benchmark != other.benchmark)
        return isNaturallyBefore(benchmark, other.benchmark);
    if (metric == other.metric)
        return machine < other.machine;
    const int rank = metricRank(metric);
    const int otherRank = metricRank(other.metric);
    return rank != otherRank ? rank < otherRank : metric < other.metric;
}

std::string_view nameOf(Better better)
{
    switch (better) {
    case Better::Lower:
        return "lower";
    case Better::Higher:
        return "higher";
    case Better::None:
        break;
    }
    return "none";
}

std::string_view nameOf(Kind kind)
{
    return kind == Kind::Exact ? "exact" : "noisy";
}

std::string_view nameOf(NameFit fit)
{
    static constexpr std::array names = {"exact", "former", "partial"};
    return names.at(static_cast<std::size_t>(fit));
}

std::string_view nameOf(VariantKind kind)
{
    static constexpr std::array names = {"none", "environment", "suite", "iree_suite"};
    return names.at(static_cast<std::size_t>(kind));
}

std::optional<Better> parseBetter(std::string_view text)
{
    const std::string word = lowerCase(trimmed(text));
    for (const Better better : {Better::Lower, Better::Higher, Better::None}) {
        if (word == nameOf(better))
            return better;
    }
    return std::nullopt;
}

int metricRank(std::string_view metric)
{
    static constexpr std::array<std::string_view, 5> order = {metrics::latency, metrics::dispatches,
                                                              metrics::size, metrics::throughput,
                                                              metrics::bandwidth};
    return static_cast<int>(std::ranges::find(order, metric) - order.begin());
}

} // namespace benchtrail
