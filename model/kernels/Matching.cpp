#include "model/kernels/Matching.h"

#include "model/kernels/Matchers.h"
#include "model/kernels/Occupancy.h"

#include <algorithm>
#include <map>

namespace benchtrail {
namespace {

using ByTarget = std::map<std::string_view, KernelList>;

ByTarget byTarget(const KernelSet &set)
{
    ByTarget targets;
    for (const Kernel &kernel : set.kernels)
        targets[kernel.target].push_back(&kernel);
    return targets;
}

/// Finds the base's target that corresponds to a target of the head, or returns base.end().
ByTarget::const_iterator counterpartOf(std::string_view target, const ByTarget &base,
                                       const ByTarget &head)
{
    if (const auto same = base.find(target); same != base.end())
        return same;
    // A profile need not name its GPU.
    if (base.size() == 1 && head.size() == 1 && (target.empty() || base.begin()->first.empty()))
        return base.begin();
    // Match gfx942 with gfx942:xnack-, if neither side has a second build for that processor.
    const auto isAlike = [&](const auto &entry) {
        return processorOf(entry.first) == processorOf(target);
    };
    const auto alike = std::ranges::find_if(base, isAlike);
    const bool isOnlyBuild =
        std::ranges::count_if(base, isAlike) == 1 && std::ranges::count_if(head, isAlike) == 1;
    return isOnlyBuild && (alike->first == processorOf(target) || target == processorOf(target))
               ? alike
               : base.end();
}

} // namespace

std::vector<KernelPair> matchKernels(const KernelSet &base, const KernelSet &head)
{
    const ByTarget ofBase = byTarget(base);
    const ByTarget ofHead = byTarget(head);
    ByTarget loneInBase = ofBase;
    std::vector<KernelPair> pairs;
    for (const auto &[target, kernels] : ofHead) {
        const auto counterpart = counterpartOf(target, ofBase, ofHead);
        const bool isLone = counterpart == ofBase.end();
        Unmatched left{isLone ? KernelList() : counterpart->second, kernels};
        if (!isLone) {
            loneInBase.erase(counterpart->first);
            matchDispatches(left, pairs);
            matchFunctions(left, pairs);
        }
        for (const Kernel *kernel : left.head)
            pairs.push_back({.head = kernel, .isOfLoneTarget = isLone});
        for (const Kernel *kernel : left.base)
            pairs.push_back({.base = kernel});
    }
    for (const auto &[target, kernels] : loneInBase) {
        for (const Kernel *kernel : kernels)
            pairs.push_back({.base = kernel, .isOfLoneTarget = true});
    }
    return pairs;
}

bool sharesTarget(const KernelSet &one, const KernelSet &other)
{
    const ByTarget ofOne = byTarget(one);
    const ByTarget ofOther = byTarget(other);
    return std::ranges::any_of(ofOther, [&](const auto &entry) {
        return counterpartOf(entry.first, ofOne, ofOther) != ofOne.end();
    });
}

} // namespace benchtrail
