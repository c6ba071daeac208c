#include "app/workflows/kernels/BaselineKernels.h"

#include "model/store/Commits.h"

#include <algorithm>

namespace benchtrail {

KernelSide storedKernelsOf(const Base &base, Store &store, KernelReader &reader)
{
    std::map<std::string, std::set<SeriesKey>> ofCommits;
    bool isStored = true;
    for (const auto &[key, measurement] : base.snapshot) {
        ofCommits[measurement.commit].insert(key);
        isStored = isStored && !measurement.isOfHeadsJob && measurement.series.id != SeriesId{};
    }
    ofCommits.erase("");
    // Start with the baseline's own commit, so that its kernels win over those of earlier commits,
    // from which a few series may have their values.
    std::vector<std::string> commits;
    for (const auto &[name, keys] : ofCommits)
        commits.insert(name == base.baseline.commit ? commits.begin() : commits.end(), name);
    KernelSide side;
    for (const std::string &name : commits) {
        const auto isWanted = [&](const std::string &benchmark, const std::string &machine) {
            const auto isThere = [&](const PlacedKernels &placed) {
                return placed.benchmark == benchmark && placed.machine == machine;
            };
            const auto isCovered = [&](const SeriesKey &key) {
                return key.machine == machine && coversBenchmark(benchmark, key.benchmark);
            };
            return std::ranges::none_of(side, isThere)
                   && (name == base.baseline.commit
                       || std::ranges::any_of(ofCommits[name], isCovered));
        };
        if (const std::optional<Commit> commit = findCommit(store, name))
            std::ranges::copy_if(reader.at(*commit, isWanted), std::back_inserter(side),
                                 [&](const PlacedKernels &placed) {
                                     return isStored || placed.set->origin == KernelOrigin::Binary;
                                 });
    }
    return side;
}

} // namespace benchtrail
