#include "views/models/Overlays.h"

#include <optional>

namespace benchtrail {

void Overlays::toggleOtherMachines()
{
    m_hasOtherMachines = !m_hasOtherMachines;
    emit changed();
}

void Overlays::toggleBenchmark(const std::string &benchmark)
{
    if (m_benchmarks.erase(benchmark) == 0)
        m_benchmarks.insert(benchmark);
    emit changed();
}

void Overlays::clear()
{
    m_hasOtherMachines = false;
    m_benchmarks.clear();
    emit changed();
}

std::vector<ModelChoice> Overlays::choices(const Selection &selection) const
{
    const std::optional<ModelChoice> selected = selection.choice();
    if (!selected)
        return {};
    std::vector<ModelChoice> all = {*selected};
    for (std::size_t machine = 0;
         m_hasOtherMachines && machine < selection.model()->machines.size(); ++machine) {
        if (machine != selected->machine)
            all.push_back({selected->model, machine});
    }
    for (const std::string &benchmark : m_benchmarks) {
        if (const auto choice = selection.choiceOf(benchmark, selection.place().machine);
            choice && choice != selected)
            all.push_back(*choice);
    }
    return all;
}

} // namespace benchtrail
