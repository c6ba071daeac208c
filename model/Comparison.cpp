#include "model/Comparison.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace benchtrail {

std::string_view nameOf(Verdict verdict)
{
    static constexpr std::array names = {"failed",  "regression", "improvement",  "not_comparable",
                                         "missing", "new",        "inconclusive", "unchanged"};
    return names.at(static_cast<std::size_t>(verdict));
}

std::string_view nameOf(BandSource source)
{
    static constexpr std::array names = {"none",        "exact",   "history",
                                         "repetitions", "assumed", "rule"};
    return names.at(static_cast<std::size_t>(source));
}

std::size_t Comparison::count(Verdict verdict) const
{
    return static_cast<std::size_t>(std::ranges::count(rows, verdict, &Row::verdict));
}

std::size_t Comparison::comparedCount() const
{
    return static_cast<std::size_t>(std::ranges::count_if(rows, &Row::wasCompared));
}

std::optional<double> Comparison::meanLatencyChange() const
{
    double sum = 0;
    double terms = 0;
    for (const Row &row : rows) {
        if (row.countsInMeanLatency()) {
            sum += std::log1p(*row.change);
            ++terms;
        }
    }
    return terms > 0 ? std::optional(std::expm1(sum / terms)) : std::nullopt;
}

bool Comparison::isClean() const
{
    return std::ranges::any_of(rows, &Row::wasJudged)
           && std::ranges::all_of(rows, [](const Row &row) { return row.verdict >= Verdict::New; });
}

bool Report::isClean() const
{
    return !comparisons.empty() && std::ranges::all_of(comparisons, &Comparison::isClean);
}

} // namespace benchtrail
