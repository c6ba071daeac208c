#pragma once

#include "importers/ResultList.h"

#include <map>
#include <string>
#include <vector>

namespace benchtrail {

/// Gathers the results of a file that covers several machines into a run for each.
class MachineRuns
{
public:
    ResultList &on(const std::string &machine) { return m_results[machine]; }

    /// Each is a copy of `shared`, with its own machine and results.
    std::vector<Run> take(const Run &shared = {})
    {
        std::vector<Run> runs;
        for (auto &[machine, results] : m_results) {
            Run &run = runs.emplace_back(shared);
            run.machine = machine;
            run.results = results.take();
        }
        return runs;
    }

private:
    std::map<std::string, ResultList> m_results;
};

} // namespace benchtrail
