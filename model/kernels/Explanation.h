#pragma once

#include "model/kernels/Matching.h"

#include <memory>

namespace benchtrail {

/// The ways in which a kernel can change, the most important first.
enum class Reason {
    MatrixLost,
    ScratchGained,
    Added,
    Removed,
    Calls,
    Time,
    Occupancy,
    MatrixGained,
    ScratchReduced,
    Split,
    Merged,
    Shared,
    Renamed,
    WorkgroupSize,
    Registers,
    Code
};

std::string_view nameOf(Reason reason);

struct KernelChange : KernelPair
{
    /// Sorted as in Reason. Empty if nothing changed.
    std::vector<Reason> reasons;
    /// The kernel uses more scratch or has lost its matrix instructions, which trips `--fail-on
    /// kernels`.
    bool isWorse = false;

    bool has(Reason reason) const;
    const Kernel &kernel() const { return head ? *head : *base; }
    /// The two kernels whose facts are compared. After a split or a merge, the shared kernel stands
    /// in on the side that lacks this one.
    const Kernel *before() const { return base ? base : sharedKernel; }
    const Kernel *after() const { return head ? head : sharedKernel; }
    /// True if the kernel was split off or merged, and the benchmarks time a shared kernel only
    /// once. Its time is then neither added nor saved, so it counts in no total.
    bool isTimedOnOneSide() const { return sharedKernel && !kernel()[Fact::Calls]; }
    /// Returns head minus base, for a fact that can be summed. An absent kernel counts as 0.
    double differenceIn(Fact fact) const;
};

KernelChange changeOf(const KernelPair &pair);

/// What changed between two binaries, or two profiles.
struct Explanation
{
    /// Where the kernels were found. A name is empty if it is unknown, as for a plain file.
    struct Place
    {
        std::string benchmark;
        std::string machine;
        std::string baseCommit;
        std::string headCommit;
    };

    std::shared_ptr<const KernelSet> base;
    std::shared_ptr<const KernelSet> head;
    Place place;
    /// Each kernel of both sides: the most important first, and the unchanged last.
    std::vector<KernelChange> changes;
    /// False where the sides have no target in common, or one has no kernels.
    bool isComparable = false;
    /// The fact that shareOf() is based on: time for profiles, else calls if their total changed,
    /// else code size.
    Fact measure = Fact::CodeSize;
    /// The sum of the absolute changes of all kernels in `measure`.
    double movement = 0;

    bool isOfProfiles() const { return head->origin == KernelOrigin::Profile; }
    bool isUnchanged() const;
    /// Returns the total kernel time of the base and of the head.
    std::pair<double, double> totalTimes() const;
    /// Returns a kernel's signed share of `movement`, from -1 to 1.
    double shareOf(const KernelChange &change) const;
};

/// Compares two sets of kernels. Both must be binaries, or both profiles.
Explanation explain(std::shared_ptr<const KernelSet> base, std::shared_ptr<const KernelSet> head,
                    Explanation::Place place = {});

/// Explanations with a kernel that got worse come first, and those without any change last.
void sortMostImportantFirst(std::vector<Explanation> &explanations);

/// Sums a fact over all kernels. Returns nothing if no kernel has that fact.
std::optional<double> totalOf(const KernelSet &set, Fact fact);

/// Counts the kernels that got worse. A kernel counts once, even if it is worse on several targets
/// or machines.
std::size_t worseKernelCount(std::span<const Explanation> explanations);

/// A part of the change in a binary's size.
struct SizeRow
{
    /// Null in the row for everything but kernel code: data, metadata and compression.
    const KernelChange *change = nullptr;
    double bytes = 0;
};

/// Splits the change in a binary's size into rows that add up to it: the kernels, largest change
/// first, then one row for everything else. Empty for profiles.
std::vector<SizeRow> sizeRowsOf(const Explanation &explanation);

} // namespace benchtrail
