#pragma once

#include "model/results/Run.h"
#include "model/results/Units.h"

#include <unordered_map>

namespace benchtrail {

/// Gathers the results of a run, so that repeated rows become samples of one result.
class ResultList
{
public:
    /// The value is in `unit`. An empty metric is named by the unit. Direction and kind are those
    /// that the unit and the metric imply. The reference lasts until the next call.
    Result &add(std::string_view benchmark, std::string_view metric, const Unit &unit,
                double value);

    /// For a benchmark that failed or was skipped.
    Result &add(std::string_view benchmark, std::string_view metric, const Unit &unit,
                Status status);

    /// The family of the benchmarks that are added from now on.
    void setFamily(StatedFamily family) { m_family = std::move(family); }

    /// Makes room for so many results in all.
    void reserve(std::size_t count);
    std::vector<Result> take();

private:
    struct Slot
    {
        std::uint32_t hash = 0;
        /// Of a result, counted from 1.
        std::uint32_t number = 0;
    };

    Result &resultOf(std::string_view benchmark, std::string_view metric, std::string_view unit);
    void growIndex(std::size_t count);

    std::vector<Result> m_results;
    StatedFamily m_family;
    /// An open hash table by benchmark and metric, since a map would allocate for every result.
    /// Its size is a power of two, and at most half of it is in use.
    std::vector<Slot> m_index;
};

/// `run` with these results, or no run if there are none.
std::vector<Run> runOf(ResultList &results, Run run = {});

/// Takes a file's word on the direction only where the unit leaves it open, since files call
/// bandwidths lower-is-better.
void suggestBetter(Result &result, Better stated);

/// What a word such as PASSED, error or skip says; nothing for any other.
std::optional<Status> parseStatus(std::string_view word);
/// Reads "12" and "#12".
std::optional<int> parsePullRequest(std::string_view text);

} // namespace benchtrail
