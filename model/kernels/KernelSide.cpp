#include "model/kernels/KernelSide.h"

#include <algorithm>
#include <map>
#include <set>

namespace benchtrail {
namespace {

using Sets = std::vector<std::shared_ptr<const KernelSet>>;
using KernelKey = std::pair<std::string_view, std::string_view>; // target, symbol

/// Averages each kernel over the profiles that contain it, just as the runs' results are pooled.
KernelSet averagedProfile(const Sets &profiles)
{
    std::map<KernelKey, std::vector<const Kernel *>> appearances;
    for (const auto &profile : profiles) {
        for (const Kernel &kernel : profile->kernels)
            appearances[{kernel.target, kernel.symbol}].push_back(&kernel);
    }
    KernelSet average{KernelOrigin::Profile};
    for (const auto &[key, kernels] : appearances) {
        Kernel &mean = average.kernels.emplace_back(*kernels.back());
        for (const Fact fact : {Fact::Calls, Fact::Time}) {
            double sum = 0;
            for (const Kernel *kernel : kernels)
                sum += (*kernel)[fact].value_or(0);
            if (mean[fact])
                mean[fact] = sum / static_cast<double>(kernels.size());
        }
    }
    return average;
}

/// Joins the binaries, dropping any that shares a kernel with a later one, since that is an older
/// build. A binary that shares none is another file of the same build.
KernelSet latestBinaries(const Sets &binaries)
{
    KernelSet latest;
    std::set<KernelKey> seen;
    for (const auto &binary : Sets(binaries.rbegin(), binaries.rend())) {
        if (std::ranges::any_of(binary->kernels, [&](const Kernel &kernel) {
                return seen.contains({kernel.target, kernel.symbol});
            }))
            continue;
        for (const Kernel &kernel : binary->kernels)
            seen.emplace(kernel.target, kernel.symbol);
        appendKernels(latest, *binary);
    }
    return latest;
}

bool mayBeOfOneSuite(const PlacedKernels &one, const PlacedKernels &other)
{
    if (one.suite.empty())
        return other.suite.empty() || mayBeOfOneSuite(other, one);
    return std::ranges::any_of(one.suite,
                               [&](const std::string &name) { return other.covers(name); });
}

bool hasOneBenchmark(const KernelSide &side, const PlacedKernels &like)
{
    return std::ranges::all_of(side, [&](const PlacedKernels &placed) {
        return placed.set->origin != like.set->origin || placed.benchmark == like.benchmark;
    });
}

/// Finds the base's set to compare with `placed`, or returns null. A binary may come from another
/// machine, since it is the same everywhere. A profile may not.
const PlacedKernels *counterpartOf(const PlacedKernels &placed, const KernelSide &base,
                                   const KernelSide &head)
{
    const PlacedKernels *best = nullptr;
    for (const PlacedKernels &candidate : base) {
        const bool isOfBenchmark =
            candidate.benchmark == placed.benchmark
            || ((candidate.benchmark.empty() || placed.benchmark.empty())
                && hasOneBenchmark(base, candidate) && hasOneBenchmark(head, placed));
        if (candidate.set->origin != placed.set->origin || !isOfBenchmark
            || !mayBeOfOneSuite(candidate, placed))
            continue;
        if (candidate.machine == placed.machine)
            return &candidate;
        const bool isAnywhere = candidate.machine.empty() || placed.machine.empty();
        if ((isAnywhere || placed.set->origin == KernelOrigin::Binary)
            && (sharesTarget(*candidate.set, *placed.set) || (isAnywhere && !best)))
            best = &candidate;
    }
    return best;
}

} // namespace

bool coversBenchmark(std::string_view attachedName, std::string_view benchmark)
{
    return attachedName.empty() || benchmark == attachedName
           || (benchmark.starts_with(attachedName) && benchmark[attachedName.size()] == '/');
}

bool PlacedKernels::covers(const std::string &name) const
{
    return suite.empty() ? coversBenchmark(benchmark, name) : suite.contains(name);
}

void appendKernels(KernelSet &set, const KernelSet &more)
{
    if (set.kernels.empty() && !set.fileSize) {
        set = more;
        return;
    }
    // Modules of one model for two targets count the same dispatches, so their sum would be wrong.
    if (!set.dispatchCount || !more.dispatchCount || !sharesTarget(set, more))
        set.dispatchCount.reset();
    else
        *set.dispatchCount += *more.dispatchCount;
    if (set.fileSize && more.fileSize)
        *set.fileSize += *more.fileSize;

    std::map<std::pair<std::string, std::string>, std::size_t> indexOf;
    for (std::size_t i = 0; set.origin == KernelOrigin::Profile && i < set.kernels.size(); ++i)
        indexOf[{set.kernels[i].target, set.kernels[i].symbol}] = i;
    const int nextFile = set.origin == KernelOrigin::Profile || set.kernels.empty()
                             ? 0
                             : set.kernels.back().file + 1;
    for (const Kernel &kernel : more.kernels) {
        const auto same = indexOf.find({kernel.target, kernel.symbol});
        if (same == indexOf.end()) {
            set.kernels.emplace_back(kernel).file += nextFile;
            continue;
        }
        for (const Fact fact : {Fact::Calls, Fact::Time}) {
            if (std::optional<double> &sum = set.kernels[same->second][fact])
                *sum += kernel[fact].value_or(0);
        }
    }
}

KernelSide pooledKernels(const KernelSide &ofRuns)
{
    struct Pool
    {
        PlacedKernels place;
        Sets sets;
    };
    std::map<std::tuple<std::string, std::string, KernelOrigin>, std::vector<Pool>> places;
    for (const PlacedKernels &placed : ofRuns) {
        std::vector<Pool> &pools = places[{placed.benchmark, placed.machine, placed.set->origin}];
        auto pool = std::ranges::find_if(pools, [&](const Pool &one) {
            return one.place.set == placed.set || mayBeOfOneSuite(one.place, placed);
        });
        if (pool == pools.end())
            pool = pools.insert(pool, {placed, {}});
        pool->place.suite.insert(placed.suite.begin(), placed.suite.end());
        std::erase(pool->sets, placed.set);
        pool->sets.push_back(placed.set);
    }
    KernelSide side;
    for (auto &[key, pools] : places) {
        for (auto &[place, sets] : pools) {
            if (sets.size() > 1)
                place.set = std::make_shared<const KernelSet>(
                    place.set->origin == KernelOrigin::Profile ? averagedProfile(sets)
                                                               : latestBinaries(sets));
            side.push_back(std::move(place));
        }
    }
    return side;
}

std::vector<Explanation> explainSides(const KernelSide &base, const KernelSide &head)
{
    std::vector<Explanation> explanations;
    std::set<std::tuple<std::string_view, const KernelSet *, const KernelSet *>> seen;
    for (const PlacedKernels &placed : head) {
        const PlacedKernels *before = counterpartOf(placed, base, head);
        if (!before || !seen.emplace(placed.benchmark, before->set.get(), placed.set.get()).second)
            continue;
        explanations.push_back(
            explain(before->set, placed.set,
                    {placed.benchmark.empty() ? before->benchmark : placed.benchmark,
                     placed.machine, before->commit, placed.commit}));
    }
    return explanations;
}

KernelSide withoutCounterpart(const KernelSide &base, const KernelSide &head)
{
    KernelSide alone;
    for (const PlacedKernels &placed : head) {
        if (!counterpartOf(placed, base, head)
            && std::ranges::count(alone, placed.set, &PlacedKernels::set) == 0)
            alone.push_back(placed);
    }
    return alone;
}

} // namespace benchtrail
