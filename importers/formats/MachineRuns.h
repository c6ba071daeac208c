#pragma once

#include "importers/ResultList.h"

#include <map>
#include <string>
#include <vector>

namespace benchtrail {

/// Groups the results of a file that covers several machines into one run for each machine.
class MachineRuns
{
public:
    ResultList &on(const std::string &machine) { return m_results[machine]; }

    /// Returns a copy of `shared` for each machine, with that machine's name and results.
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
