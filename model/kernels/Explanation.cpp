#include "model/kernels/Explanation.h"

#include "model/kernels/KernelNames.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace benchtrail {
namespace {

/// One profile cannot tell a smaller change of a kernel's time from noise.
constexpr double leastTimeChange = 0.05;

/// A new dispatch number, or a new hash in a namespace, does not count as a rename.
bool isRenamed(const Kernel &base, const Kernel &head)
{
    if (base.symbol == head.symbol)
        return false;
    const std::optional<DispatchName> before = parseDispatchName(base.symbol);
    const std::optional<DispatchName> after = parseDispatchName(head.symbol);
    return before && after ? before->description != after->description
                           : stableKernelName(base.symbol) != stableKernelName(head.symbol);
}

void addReasons(const Kernel &base, const Kernel &head, KernelChange &change)
{
    const auto differs = [&](Fact fact) {
        return base[fact] && head[fact] && base[fact] != head[fact];
    };
    const auto addIf = [&](bool holds, Reason reason) {
        if (holds)
            change.reasons.push_back(reason);
    };
    // The count of matrix instructions moves with unrolling, so only zero means that they are lost.
    const Fact matrix = Fact::MatrixInstructions;
    addIf(differs(matrix) && head[matrix] == 0, Reason::MatrixLost);
    addIf(differs(matrix) && base[matrix] == 0, Reason::MatrixGained);
    addIf(differs(Fact::Scratch), head[Fact::Scratch] > base[Fact::Scratch]
                                      ? Reason::ScratchGained
                                      : Reason::ScratchReduced);
    addIf(differs(Fact::Occupancy), Reason::Occupancy);
    addIf(differs(Fact::Shared), Reason::Shared);
    addIf(differs(Fact::WorkgroupSize), Reason::WorkgroupSize);
    addIf(differs(Fact::Registers) || differs(Fact::ScalarRegisters), Reason::Registers);
    // The code digest is ignored here, since merely moving a function changes its callers' bytes.
    addIf(differs(Fact::CodeSize) || differs(matrix), Reason::Code);
    addIf(isRenamed(base, head), Reason::Renamed);
    if (change.sharedKernel)
        return;
    addIf(differs(Fact::Calls), Reason::Calls);
    addIf(differs(Fact::Time)
              && std::abs(change.differenceIn(Fact::Time)) >= leastTimeChange * *base[Fact::Time],
          Reason::Time);
}

/// Marks a new kernel that uses scratch as worse, unless it could be a removed kernel that used at
/// least as much. Each removed kernel excuses only one new kernel.
void markNewKernelsWithScratch(std::vector<KernelChange> &changes)
{
    std::map<std::string_view, std::multiset<double>> removedScratch;
    for (const KernelChange &change : changes) {
        if (!change.head)
            removedScratch[change.base->target].insert((*change.base)[Fact::Scratch].value_or(0));
    }
    for (KernelChange &change : changes) {
        if (change.before() || change.isOfLoneTarget
            || (*change.head)[Fact::Scratch].value_or(0) == 0)
            continue;
        std::multiset<double> &excuses = removedScratch[change.head->target];
        const auto excuse = excuses.lower_bound(*(*change.head)[Fact::Scratch]);
        change.isWorse = excuse == excuses.end();
        if (!change.isWorse)
            excuses.erase(excuse);
    }
}

/// Marks the shared kernel of a split or a merge too, which explains why its call count changed.
void markSharedKernels(std::vector<KernelChange> &changes)
{
    std::set<const Kernel *> shared;
    for (const KernelChange &change : changes) {
        if (change.sharedKernel)
            shared.insert(change.sharedKernel);
    }
    for (KernelChange &change : changes) {
        if (shared.contains(change.base))
            change.reasons.push_back(Reason::Split);
        if (shared.contains(change.head))
            change.reasons.push_back(Reason::Merged);
        std::ranges::sort(change.reasons);
    }
}

void sortByImportance(Explanation &explanation)
{
    std::ranges::stable_sort(explanation.changes, {}, [&](const KernelChange &change) {
        const double time = std::abs(change.differenceIn(Fact::Time));
        const Reason first = change.reasons.empty() ? Reason::Code : change.reasons.front();
        const bool hadScratch = change.before() && (*change.before())[Fact::Scratch] > 0;
        return std::tuple(change.reasons.empty(), change.isOfLoneTarget, -time, !change.isWorse,
                          first, change.isWorse && hadScratch,
                          change.isWorse ? -change.differenceIn(Fact::Scratch) : 0,
                          first == Reason::Occupancy ? change.differenceIn(Fact::Occupancy) : 0,
                          -std::abs(change.differenceIn(explanation.measure)));
    });
}

} // namespace

std::string_view nameOf(Reason reason)
{
    static constexpr std::array names = {
        "matrix_lost", "scratch_gained", "added",           "removed", "calls",  "time",
        "occupancy",   "matrix_gained",  "scratch_reduced", "split",   "merged", "shared",
        "renamed",     "workgroup_size", "registers",       "code"};
    return names.at(static_cast<std::size_t>(reason));
}

bool KernelChange::has(Reason reason) const
{
    return std::ranges::count(reasons, reason) > 0;
}

double KernelChange::differenceIn(Fact fact) const
{
    if (fact == Fact::Time && isTimedOnOneSide())
        return 0;
    return (head ? (*head)[fact].value_or(0) : 0) - (base ? (*base)[fact].value_or(0) : 0);
}

KernelChange changeOf(const KernelPair &pair)
{
    KernelChange change{pair};
    if (!pair.base || !pair.head)
        change.reasons.push_back(pair.head ? Reason::Added : Reason::Removed);
    if (pair.sharedKernel)
        change.reasons.push_back(pair.head ? Reason::Split : Reason::Merged);
    if (change.before() && change.after())
        addReasons(*change.before(), *change.after(), change);
    std::ranges::sort(change.reasons);
    change.isWorse = change.has(Reason::MatrixLost) || change.has(Reason::ScratchGained);
    return change;
}

bool Explanation::isUnchanged() const
{
    return isComparable && changes.front().reasons.empty() && base->fileSize == head->fileSize
           && base->dispatchCount == head->dispatchCount && !isOfProfiles();
}

std::pair<double, double> Explanation::totalTimes() const
{
    std::pair<double, double> totals;
    for (const KernelChange &change : changes) {
        if (change.isTimedOnOneSide())
            continue;
        totals.first += change.base ? (*change.base)[Fact::Time].value_or(0) : 0;
        totals.second += change.head ? (*change.head)[Fact::Time].value_or(0) : 0;
    }
    return totals;
}

double Explanation::shareOf(const KernelChange &change) const
{
    return movement > 0 ? change.differenceIn(measure) / movement : 0;
}

Explanation explain(std::shared_ptr<const KernelSet> base, std::shared_ptr<const KernelSet> head,
                    Explanation::Place place)
{
    Explanation explanation{std::move(base), std::move(head), std::move(place)};
    std::vector<KernelChange> &changes = explanation.changes;
    for (const KernelPair &pair : matchKernels(*explanation.base, *explanation.head)) {
        changes.push_back(changeOf(pair));
        explanation.isComparable = explanation.isComparable || !pair.isOfLoneTarget;
    }
    markNewKernelsWithScratch(changes);
    markSharedKernels(changes);
    const std::optional<double> callsBefore = totalOf(*explanation.base, Fact::Calls);
    const std::optional<double> callsAfter = totalOf(*explanation.head, Fact::Calls);
    explanation.measure = explanation.isOfProfiles()                               ? Fact::Time
                          : callsBefore && callsAfter && callsBefore != callsAfter ? Fact::Calls
                                                                                   : Fact::CodeSize;
    for (const KernelChange &change : changes)
        explanation.movement += std::abs(change.differenceIn(explanation.measure));
    sortByImportance(explanation);
    return explanation;
}

void sortMostImportantFirst(std::vector<Explanation> &explanations)
{
    std::ranges::stable_sort(explanations, {}, [](const Explanation &one) {
        const bool hasReason = one.isComparable && !one.changes.front().reasons.empty();
        return std::tuple(std::ranges::none_of(one.changes, &KernelChange::isWorse),
                          one.isUnchanged(), !hasReason,
                          hasReason ? one.changes.front().reasons.front() : Reason::Code);
    });
}

std::optional<double> totalOf(const KernelSet &set, Fact fact)
{
    std::optional<double> total;
    for (const Kernel &kernel : set.kernels) {
        if (kernel[fact])
            total = total.value_or(0) + *kernel[fact];
    }
    return total;
}

std::size_t worseKernelCount(std::span<const Explanation> explanations)
{
    std::set<std::pair<std::string_view, std::string_view>> worse;
    for (const Explanation &explanation : explanations) {
        for (const KernelChange &change : explanation.changes) {
            if (change.isWorse)
                worse.emplace(explanation.place.benchmark, change.kernel().symbol);
        }
    }
    return worse.size();
}

std::vector<SizeRow> sizeRowsOf(const Explanation &explanation)
{
    if (!explanation.base->fileSize || !explanation.head->fileSize)
        return {};
    double rest = *explanation.head->fileSize - *explanation.base->fileSize;
    std::vector<SizeRow> rows;
    for (const KernelChange &change : explanation.changes) {
        if (const double bytes = change.differenceIn(Fact::CodeSize); bytes != 0) {
            rows.push_back({&change, bytes});
            rest -= bytes;
        }
    }
    std::ranges::stable_sort(rows, {}, [](const SizeRow &row) { return -std::abs(row.bytes); });
    rows.push_back({nullptr, rest});
    return rows;
}

} // namespace benchtrail
