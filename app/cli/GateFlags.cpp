#include "app/cli/GateFlags.h"

#include "model/base/Error.h"
#include "model/base/Text.h"
#include "model/report/Summary.h"
#include "model/verdicts/KernelVerdicts.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {

namespace {

/// Keeps `--fail-on kernels` from passing silently when it had nothing to check. It throws if the
/// head has no kernels, or if the user named a base and nothing could be checked against it. If
/// only the stored history has no kernels yet, it warns.
void checkKernelsGate(const Report &report, const CompareRequest &request, Console &console)
{
    if (!report.headHasKernels)
        throw InputError(
            "--fail-on kernels cannot pass, since the head has no kernels whose scratch is "
            "known. Name its binary, or a folder of them, with --kernels.");
    std::error_code missing;
    const bool isBaseNamed =
        !request.baseKernels.empty() || std::filesystem::exists(request.base, missing);
    for (const Comparison &comparison : report.comparisons) {
        const GateCoverage coverage = gateCoverageOf(comparison);
        std::vector<std::string> places;
        places.reserve(coverage.unchecked.size());
        for (const auto &[benchmark, target] : coverage.unchecked)
            places.push_back(fmt::format("{} for {}", benchmark.empty() ? "the binary" : benchmark,
                                         target.empty() ? "its GPU" : target));
        if (places.empty())
            continue;
        const std::string cause = fmt::format(
            "the baseline {} has no kernels to compare with those of {}. The two sides need "
            "the same benchmark (--kernels BENCHMARK=PATH), target and --machine. Import the "
            "baseline with --kernels, or name its binary with --base-kernels.",
            comparison.against, elided(joined(places, ", "), 300));
        if (isBaseNamed && !coverage.hasChecked)
            throw InputError("--fail-on kernels cannot pass, since " + cause);
        console.warn({fmt::format(
            "--fail-on kernels {}, since {}",
            coverage.hasChecked ? "checked only a part" : "had nothing to check", cause)});
    }
}

} // namespace

void GateFlags::addTo(Usage &usage)
{
    usage.arguments.push_back(
        {"--against",
         "BASELINE",
         "The baseline to compare with: main (an earlier commit of the main branch; the default), "
         "tag (the latest release tag) or golden (the checked-in expected values). Repeatable",
         &m_against,
         false,
         {"main", "tag", "golden"}});
    usage.arguments.push_back(
        {"--fail-on",
         "GATE",
         "Exit with status 1 on: regression (a benchmark got worse or failed), golden (an expected "
         "value is not met), missing (a result of the baseline is absent, or nothing was compared) "
         "or kernels (a GPU kernel gained scratch memory or lost its matrix instructions). "
         "Repeatable",
         &m_gates,
         false,
         {"regression", "golden", "missing", "kernels"}});
}

bool GateFlags::isAsked(std::string_view gate) const
{
    return std::ranges::count(m_gates, gate) > 0;
}

std::vector<Against> GateFlags::baselinesFor(const CompareRequest &request) const
{
    std::vector<Against> baselines;
    baselines.reserve(m_against.size());
    for (const std::string &name : m_against)
        baselines.push_back(name == "main"  ? Against::Main
                            : name == "tag" ? Against::Tag
                                            : Against::Golden);
    const bool hasOwnBase = !request.base.empty() || !request.baseFiles.empty();
    // Add the baseline that each gate needs, since a gate with nothing to check could never fail.
    if (isAsked("golden") && std::ranges::count(baselines, Against::Golden) == 0) {
        if (baselines.empty() && !hasOwnBase)
            baselines.push_back(Against::Main);
        baselines.push_back(Against::Golden);
    }
    if (isAsked("kernels") && !hasOwnBase && !baselines.empty()
        && std::ranges::count(baselines, Against::Golden) == std::ssize(baselines))
        baselines.push_back(Against::Main);
    return baselines;
}

ExitCode GateFlags::judge(const Report &report, const CompareRequest &request,
                          Console &console) const
{
    if (std::ranges::any_of(report.comparisons,
                            [this](const Comparison &one) { return tripsGate(one); }))
        return ExitCode::GateTripped;
    if (isAsked("kernels"))
        checkKernelsGate(report, request, console);
    for (const Comparison &comparison : report.comparisons) {
        const bool isGated =
            isAsked(comparison.against == nameOf(Against::Golden) ? "golden" : "regression");
        if (isGated && comparison.judgedNothing())
            throw InputError(whyNothingWasJudged(comparison));
    }
    return ExitCode::Done;
}

bool GateFlags::tripsGate(const Comparison &comparison) const
{
    const bool isWorse = comparison.isWorse();
    const bool breaksGoldens = isWorse || comparison.strayGoldens > 0 || comparison.rows.empty()
                               || comparison.count(Verdict::NotComparable) > 0;
    return (isAsked("regression") && isWorse)
           || (isAsked("golden") && comparison.against == nameOf(Against::Golden) && breaksGoldens)
           || (isAsked("kernels") && worseKernelCount(comparison.explanations) > 0)
           || (isAsked("missing")
               && (comparison.count(Verdict::Missing) > 0 || comparison.comparedCount() == 0));
}

} // namespace benchtrail
