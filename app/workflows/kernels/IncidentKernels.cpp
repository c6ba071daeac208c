#include "app/workflows/kernels/IncidentKernels.h"

#include "model/kernels/Occupancy.h"
#include "model/store/Kernels.h"

#include <algorithm>

namespace benchtrail {
namespace {

/// A binary is evidence for any machine that it could run on. A profile is evidence only for the
/// machine on which it was recorded.
bool isEvidenceFor(const PlacedKernels &placed, const SeriesKey &key)
{
    if (!placed.covers(key.benchmark))
        return false;
    if (placed.machine == key.machine)
        return true;
    const std::string target = isTarget(key.machine) ? key.machine : targetOfCard(key.machine);
    return placed.set->origin == KernelOrigin::Binary && !placed.benchmark.empty()
           && (target.empty()
               || std::ranges::any_of(placed.set->kernels, [&](const Kernel &kernel) {
                      return processorOf(kernel.target) == processorOf(target);
                  }));
}

class IncidentExplainer
{
public:
    IncidentExplainer(Store &store, const Timeline &timeline, const Rules &rules,
                      std::set<std::string> benchmarks)
        : m_reader(store, rules), m_timeline(timeline), m_benchmarks(std::move(benchmarks))
    {
    }

    /// Adds the kernel changes of a series between two commits, unless they were added before.
    /// Returns whether both commits have kernels for the series.
    bool explain(const SeriesKey &key, CommitId before, CommitId after)
    {
        KernelSide head = sideAt(after);
        std::erase_if(head,
                      [&](const PlacedKernels &placed) { return !isEvidenceFor(placed, key); });
        const bool wasExplained =
            std::erase_if(head,
                          [&](const PlacedKernels &placed) {
                              return std::ranges::any_of(explanations, [&](const Explanation &one) {
                                  return one.head->origin == placed.set->origin
                                         && one.place.benchmark == placed.benchmark
                                         && (one.head == placed.set
                                             || (one.place.machine == placed.machine
                                                 && placed.suite.empty()));
                              });
                          })
            > 0;
        KernelSide base = sideAt(before);
        std::erase_if(base,
                      [&](const PlacedKernels &placed) { return !isEvidenceFor(placed, key); });
        const std::size_t countBefore = explanations.size();
        std::ranges::move(explainSides(base, head), std::back_inserter(explanations));
        return wasExplained || explanations.size() > countBefore;
    }

    std::vector<Explanation> explanations;

private:
    const KernelSide &sideAt(CommitId commit)
    {
        const auto isWanted = [&](const std::string &name, const std::string & /*machine*/) {
            return std::ranges::any_of(m_benchmarks, [&](const std::string &benchmark) {
                return coversBenchmark(name, benchmark);
            });
        };
        const auto [side, isNew] = m_sides.try_emplace(commit);
        if (isNew)
            side->second = m_reader.at(m_timeline.at(commit), isWanted);
        return side->second;
    }

    KernelReader m_reader;
    const Timeline &m_timeline;
    std::set<std::string> m_benchmarks;
    std::map<CommitId, KernelSide> m_sides;
};

} // namespace

std::vector<Explanation> explainIncident(Store &store, const Catalog &catalog, const Agenda &agenda,
                                         const Rules &rules, const Incident &incident,
                                         std::size_t mostBenchmarks)
{
    if (incident.previousCommit == incident.commit || !hasKernels(store))
        return {};
    std::set<std::string> benchmarks;
    std::vector<const Finding *> findings;
    for (const std::size_t index : incident.placedFindings()) {
        const Finding &finding = agenda.findings[index];
        if (benchmarks.size() < mostBenchmarks)
            benchmarks.insert(finding.key.benchmark);
        if (benchmarks.contains(finding.key.benchmark))
            findings.push_back(&finding);
    }
    IncidentExplainer explainer(store, catalog.timeline, rules, std::move(benchmarks));
    std::erase_if(findings, [&](const Finding *finding) {
        return explainer.explain(finding->key, incident.previousCommit, incident.commit);
    });
    for (const Finding *finding : findings) {
        if (finding->previousCommit != finding->commit)
            explainer.explain(finding->key, finding->previousCommit, finding->commit);
    }
    sortMostImportantFirst(explainer.explanations);
    return std::move(explainer.explanations);
}

} // namespace benchtrail
