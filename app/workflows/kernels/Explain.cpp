#include "app/workflows/kernels/Explain.h"

#include "app/workflows/comparing/Sides.h"
#include "app/workflows/kernels/Following.h"
#include "app/workflows/kernels/IncidentKernels.h"
#include "app/workflows/triage/Browse.h"
#include "importers/kernels/KernelFiles.h"
#include "model/base/Text.h"
#include "model/kernels/KernelNames.h"
#include "model/kernels/Occupancy.h"
#include "model/store/Kernels.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {
namespace {

constexpr std::size_t mostFollowed = 20;
constexpr const char *howToKeepKernels =
    "Keep them with the results: `benchtrail import RESULTS --commit REV --kernels BINARY`.";

class KernelFinder
{
public:
    KernelFinder(const Project &project, const KernelFilter &filter, Warnings &warnings,
                 Progress &progress)
        : m_rules(project.config.rules), m_filter(filter), m_warnings(warnings),
          m_sides(project, {}, warnings, progress)
    {
    }

    Sides &sides() { return m_sides; }

    KernelSide at(const std::string &side)
    {
        if (m_sides.isFile(side))
            return {{.set = std::make_shared<const KernelSet>(readKernelPath(side, m_warnings))}};
        if (!m_reader)
            m_reader.emplace(m_sides.revisions().store(), m_rules);
        const Commit commit = m_sides.revisions().require(side);
        bool hasAny = false;
        KernelSide stored =
            m_reader->at(commit, [&](const std::string &benchmark, const std::string &machine) {
                hasAny = true;
                return matchesGlob(m_filter.benchmark, benchmark)
                       && matchesGlob(m_filter.machine, machine);
            });
        if (stored.empty())
            throw InputError(
                hasAny ? fmt::format("{0} has no kernels that match --benchmark and --machine. "
                                     "`benchtrail kernels {0}` lists those that it has.",
                                     side)
                       : fmt::format("{} has no kernels. {}", side, howToKeepKernels));
        return stored;
    }

private:
    const Rules &m_rules;
    const KernelFilter &m_filter;
    Warnings &m_warnings;
    Sides m_sides;
    std::optional<KernelReader> m_reader;
};

bool isOfTarget(const Kernel &kernel, const std::string &glob)
{
    return matchesGlob(glob, kernel.target) || matchesGlob(glob, processorOf(kernel.target));
}

/// Keeps only the kernels whose target matches the glob. If any are dropped, the file size is
/// cleared, because it includes the other targets.
std::shared_ptr<const KernelSet> forTargets(const std::shared_ptr<const KernelSet> &set,
                                            const std::string &glob)
{
    KernelSet part = *set;
    if (std::erase_if(part.kernels, [&](const Kernel &kernel) { return !isOfTarget(kernel, glob); })
        == 0)
        return set;
    part.fileSize.reset();
    return std::make_shared<const KernelSet>(std::move(part));
}

[[noreturn]] void failForTarget(const std::string &glob)
{
    throw InputError(
        fmt::format("No kernel matches --target {}. Leave the flag out to see the targets.", glob));
}

/// Keeps only the kernels of the matching targets, and lists a binary that several machines share
/// only once.
KernelSide narrowed(const KernelSide &side, const std::string &targets)
{
    KernelSide kept;
    std::set<std::pair<std::string_view, const KernelSet *>> seen;
    for (const PlacedKernels &placed : side) {
        const auto set = forTargets(placed.set, targets);
        if ((targets == "*" || !set->kernels.empty())
            && seen.emplace(placed.benchmark, placed.set.get()).second)
            kept.emplace_back(placed).set = set;
    }
    if (kept.empty())
        failForTarget(targets);
    return kept;
}

std::vector<Explanation> narrowed(std::vector<Explanation> explanations, const std::string &targets)
{
    if (targets == "*")
        return explanations;
    for (Explanation &whole : explanations)
        whole =
            explain(forTargets(whole.base, targets), forTargets(whole.head, targets), whole.place);
    std::erase_if(explanations, [](const Explanation &one) { return one.changes.empty(); });
    if (explanations.empty())
        failForTarget(targets);
    return explanations;
}

} // namespace

KernelSide listKernels(const Project &project, const std::string &side, const KernelFilter &filter,
                       Warnings &warnings, Progress &progress)
{
    return narrowed(KernelFinder(project, filter, warnings, progress).at(side), filter.target);
}

std::vector<Explanation> explainTwoSides(const Project &project, const std::string &base,
                                         const std::string &head, const KernelFilter &filter,
                                         Warnings &warnings, Progress &progress)
{
    KernelFinder finder(project, filter, warnings, progress);
    const KernelSide before = finder.at(base);
    const KernelSide after = finder.at(head);
    std::vector<Explanation> explanations = explainSides(before, after);
    if (explanations.empty())
        throw InputError(
            before.size() == 1 && after.size() == 1 && before[0].set->origin != after[0].set->origin
                ? fmt::format("{} is a {} and {} is a {}. They count in different ways, so give "
                              "two of one kind.",
                              base, nameOf(before[0].set->origin), head,
                              nameOf(after[0].set->origin))
                : fmt::format(
                    "{} and {} have no kernels for the same benchmark and target. `benchtrail "
                    "kernels REV` lists them, and --benchmark chooses which to compare "
                    "with a file.",
                    base, head));
    if (const std::size_t alone = withoutCounterpart(before, after).size(); alone > 0)
        warnings.add("kernels of one side",
                     fmt::format("{} has no kernels to compare with {} of {}.", base,
                                 counted(alone, "binary or profile", "binaries or profiles"),
                                 head));
    explanations = narrowed(std::move(explanations), filter.target);
    sortMostImportantFirst(explanations);
    return explanations;
}

std::vector<Explanation> explainNamedIncident(const Project &project, const std::string &incident,
                                              const KernelFilter &filter, Progress &progress)
{
    Store store = openResults(project, progress);
    const Overview overview = loadOverview(store, project);
    const Incident &found = incidentNamed(incident, overview);
    std::vector<Explanation> explanations =
        explainIncident(store, overview.catalog, overview.agenda, project.config.rules, found,
                        found.findings.size());
    if (explanations.empty())
        throw InputError(fmt::format(
            "The benchmarks of {} do not have kernels at both {} and {}. {}", found.id,
            shortName(overview.catalog.timeline.at(found.previousCommit).name),
            shortName(overview.catalog.timeline.at(found.commit).name), howToKeepKernels));
    std::erase_if(explanations, [&](const Explanation &one) {
        return !matchesGlob(filter.benchmark, one.place.benchmark)
               || !matchesGlob(filter.machine, one.place.machine);
    });
    if (explanations.empty())
        throw InputError(found.id + " has no kernels that match --benchmark and --machine.");
    return narrowed(std::move(explanations), filter.target);
}

std::vector<KernelHistory> followKernels(const Project &project, const std::string &revision,
                                         const std::string &name, const KernelFilter &filter,
                                         Warnings &warnings, Progress &progress)
{
    KernelFinder finder(project, filter, warnings, progress);
    if (finder.sides().isFile(revision))
        throw InputError(
            "--follow goes through stored commits, so give it a revision and not a file.");
    const std::string glob = contains(name, "*") ? name : "*" + name + "*";
    std::vector<KernelAddress> addresses;
    for (const PlacedKernels &placed : narrowed(finder.at(revision), filter.target)) {
        for (const Kernel &kernel : placed.set->kernels) {
            if (matchesGlob(glob, kernel.symbol)
                || matchesGlob(glob, shortKernelName(kernel.symbol)))
                addresses.push_back({placed.commit, placed.benchmark, placed.machine,
                                     placed.set->origin, kernel.symbol, kernel.target});
        }
    }
    if (addresses.empty())
        throw InputError(
            fmt::format("No kernel of {0} is named like {1}. `benchtrail kernels {0}` lists them.",
                        revision, name));
    if (addresses.size() > mostFollowed)
        throw InputError(fmt::format(
            "{} kernels are named like {}. Give more of the name, or --benchmark or --target.",
            addresses.size(), name));
    Revisions &revisions = finder.sides().revisions();
    std::vector<KernelHistory> histories;
    histories.reserve(addresses.size());
    for (const KernelAddress &address : addresses)
        histories.push_back(followKernel(revisions.store(), revisions.catalog().timeline,
                                         project.config.rules, address, progress));
    return histories;
}

} // namespace benchtrail
