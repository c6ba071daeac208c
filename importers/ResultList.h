#pragma once

#include "model/results/Run.h"
#include "model/results/Units.h"

#include <unordered_map>

namespace benchtrail {

/// Collects the results of one run. Values with the same benchmark, metric and unit become samples
/// of one result.
class ResultList
{
public:
    /// Adds a sample, whose value is in `unit`. If `metric` is empty, the unit names it. The metric
    /// and the unit also decide the result's direction and kind. The returned reference is valid
    /// until the next call.
    Result &add(std::string_view benchmark, std::string_view metric, const Unit &unit,
                double value);

    /// Records a status without a value, as for a benchmark that failed or was skipped.
    Result &add(std::string_view benchmark, std::string_view metric, const Unit &unit,
                Status status);

    /// Sets the family of the benchmarks that are added after this call.
    void setFamily(StatedFamily family) { m_family = std::move(family); }

    /// Reserves space for `count` results in total.
    void reserve(std::size_t count);
    std::vector<Result> take();

private:
    struct Slot
    {
        std::uint32_t hash = 0;
        /// The result's index in m_results plus 1, or 0 for an empty slot.
        std::uint32_t number = 0;
    };

    Result &resultOf(std::string_view benchmark, std::string_view metric, std::string_view unit);
    void growIndex(std::size_t count);

    std::vector<Result> m_results;
    StatedFamily m_family;
    /// An open-addressing hash table keyed by benchmark and metric. A standard map would allocate
    /// for every result. The size is a power of two, and at most half of the slots are in use.
    std::vector<Slot> m_index;
};

/// Moves the results into `run` and returns it. Returns an empty list if there are no results.
std::vector<Run> runOf(ResultList &results, Run run = {});

/// Applies the direction that a file states, but only if the result has none yet. The unit takes
/// precedence because some files call a bandwidth lower-is-better.
void suggestBetter(Result &result, Better stated);

/// Parses a word such as PASSED, error or skip. Returns nothing for a word that is not a status.
std::optional<Status> parseStatus(std::string_view word);
/// Parses "12" or "#12".
std::optional<int> parsePullRequest(std::string_view text);

} // namespace benchtrail
