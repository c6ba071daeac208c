#include "app/workflows/kernels/Following.h"

#include "model/store/Kernels.h"

#include <algorithm>

namespace benchtrail {
namespace {

constexpr std::size_t commitsEachWay = 1000;

/// The followed kernel at one commit. `kernel` points into `set`, which keeps it alive.
struct Sighting
{
    const Commit *commit = nullptr;
    std::shared_ptr<const KernelSet> set;
    const Kernel *kernel = nullptr;
};

class Follower
{
public:
    Follower(Store &store, const Rules &rules, const KernelAddress &address, Progress &progress)
        : m_reader(store, rules), m_address(address), m_progress(progress)
    {
    }

    Sighting firstAt(const Commit &commit)
    {
        Sighting first{&commit, setAt(commit)};
        for (const Kernel &kernel :
             first.set ? std::span(first.set->kernels) : std::span<const Kernel>()) {
            if (!first.kernel && kernel.symbol == m_address.symbol
                && kernel.target == m_address.target)
                first.kernel = &kernel;
        }
        return first;
    }

    /// Follows the kernel back through `commits`, and returns its changes, newest first.
    std::vector<KernelStep> stepsBack(Sighting newer, std::span<const Commit> commits)
    {
        std::vector<KernelStep> steps;
        for (auto commit = commits.rbegin(); commit != commits.rend(); ++commit) {
            Sighting older{&*commit, setAt(*commit)};
            if (!older.set)
                continue;
            KernelChange change = changeOf(pairAcross(older, newer));
            older.kernel = change.before();
            if (!change.reasons.empty())
                steps.push_back({*newer.commit, *newer.kernel, std::move(change.reasons)});
            if (!older.kernel)
                return steps;
            newer = std::move(older);
        }
        steps.push_back({*newer.commit, *newer.kernel});
        return steps;
    }

    void addStepsForward(Sighting older, std::span<const Commit> commits,
                         std::vector<KernelStep> &steps)
    {
        for (auto commit = commits.begin(); commit != commits.end() && older.kernel; ++commit) {
            Sighting newer{&*commit, setAt(*commit)};
            if (!newer.set)
                continue;
            KernelChange change = changeOf(pairAcross(older, newer));
            newer.kernel = change.after();
            if (!change.reasons.empty())
                steps.push_back({*commit,
                                 newer.kernel ? std::optional(*newer.kernel) : std::nullopt,
                                 std::move(change.reasons)});
            older = std::move(newer);
        }
    }

private:
    /// Returns the commit's kernels for the followed benchmark and target, or null if it has none.
    std::shared_ptr<const KernelSet> setAt(const Commit &commit)
    {
        m_progress.advance("Following the kernel", 0, 0);
        const auto isWanted = [&](const std::string &benchmark, const std::string &machine) {
            return benchmark == m_address.benchmark
                   && (machine == m_address.machine || m_address.origin == KernelOrigin::Binary);
        };
        std::shared_ptr<const KernelSet> found;
        for (const PlacedKernels &placed : m_reader.at(commit, isWanted)) {
            if (placed.set->origin == m_address.origin
                && (!found || placed.machine == m_address.machine)
                && std::ranges::count(placed.set->kernels, m_address.target, &Kernel::target) > 0)
                found = placed.set;
        }
        return found;
    }

    /// Matches the kernel across two commits. One of the two sightings must already have its
    /// kernel.
    static KernelPair pairAcross(const Sighting &older, const Sighting &newer)
    {
        if (const Kernel *known = older.kernel ? older.kernel : newer.kernel;
            older.set == newer.set)
            return {known, known};
        const std::vector<KernelPair> pairs = matchKernels(*older.set, *newer.set);
        return *std::ranges::find_if(pairs, [&](const KernelPair &pair) {
            return older.kernel ? pair.base == older.kernel : pair.head == newer.kernel;
        });
    }

    KernelReader m_reader;
    const KernelAddress &m_address;
    Progress &m_progress;
};

} // namespace

KernelHistory followKernel(Store &store, const Timeline &timeline, const Rules &rules,
                           const KernelAddress &address, Progress &progress)
{
    KernelHistory history{address};
    const std::span<const Commit> commits = timeline.commits();
    const auto commit = std::ranges::find(commits, address.commit, &Commit::name);
    if (commit == commits.end())
        return history;
    Follower follower(store, rules, address, progress);
    const Sighting first = follower.firstAt(*commit);
    if (!first.kernel)
        return history;
    const std::span<const Commit> mainLine = timeline.mainLine();
    const std::size_t before = timeline.countBefore(*commit);
    history.steps =
        follower.stepsBack(first, mainLine.first(before).last(std::min(before, commitsEachWay)));
    std::ranges::reverse(history.steps);
    if (commit->onMain())
        follower.addStepsForward(
            first,
            mainLine.subspan(before + 1, std::min(mainLine.size() - before - 1, commitsEachWay)),
            history.steps);
    return history;
}

} // namespace benchtrail
