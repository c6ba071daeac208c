#include "model/base/Text.h"
#include "model/report/CollectionReport.h"
#include "model/report/KernelText.h"
#include "model/results/Numbers.h"
#include "model/results/Units.h"
#include "model/statistics/Statistics.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {

namespace {

std::string titleOf(const Commit &commit)
{
    return printable(fmt::format("{} {}", shortName(commit.name), commit.subject));
}

std::string tableOf(const std::vector<PairedRow> &rows, Colour colour)
{
    TextTable table({{"benchmark"},
                     {"metric"},
                     {"machine"},
                     {"values", Align::Right},
                     {"change", Align::Right},
                     {"interval"},
                     {"verdict"}});
    for (const PairedRow &row : rows) {
        const bool isBad = row.verdict == Verdict::Regression || row.verdict == Verdict::Failed;
        const Tone tone = isBad ? Tone::Bad : row.differs() ? Tone::Good : Tone::Plain;
        const std::string interval =
            !row.low ? ""
            : row.kind == Kind::Exact
                ? "exact"
                : fmt::format("{} to {} ({:.1f}%, {})", formatPercent(*row.low),
                              formatPercent(*row.high), 100 * row.confidence,
                              counted(row.rounds, "round"));
        table.addRow(
            {{row.key.benchmark},
             {row.key.metric},
             {row.key.machine, Tone::Dim},
             {row.base && row.head ? formatTransition(*row.base, *row.head, row.unit) : ""},
             {row.change ? formatPercent(*row.change) : "", tone},
             {interval},
             {std::string(nameOf(row.verdict)), tone}});
    }
    return table.render(colour);
}

std::string linesOf(const std::vector<Commit> &commits)
{
    std::string text;
    for (const Commit &commit : commits)
        text += printable(fmt::format("  {} {} ({})", commit.name, commit.subject, commit.author))
                + "\n";
    return text;
}

std::string kernelsPart(const std::vector<Explanation> &explanations, Colour colour)
{
    constexpr std::size_t kernelsListed = 10;
    return explanations.empty() ? "" : "\n" + explanationsText(explanations, kernelsListed, colour);
}

/// A count may rise in several steps, and the bisection finds only the one that crosses the middle.
/// Returns a sentence about a sizeable part of the change that came before it, if there is one.
std::string earlierChangeText(const Bisection &bisection)
{
    constexpr double sizeableShare = 0.1;
    const PairedRow &ends = bisection.ends.rows.front();
    if (ends.kind != Kind::Exact || !ends.change)
        return {};
    const auto earlier = std::ranges::find_if(bisection.steps, [&](const BisectStep &step) {
        return step.side == BisectStep::Side::Good && step.submodule.empty() && step.change
               && *step.change / *ends.change >= sizeableShare;
    });
    if (earlier == bisection.steps.end())
        return {};
    return fmt::format(
        "Part of the change ({}) came earlier. To find it: benchtrail bisect {} {}\n",
        formatPercent(*earlier->change), shortName(bisection.ends.base.name),
        shortName(earlier->commit));
}

std::string conclusionOf(const Bisection &bisection)
{
    if (bisection.culprits.empty())
        return bisection.ends.rows.front().verdict == Verdict::Inconclusive
                   ? "The time ran out before the two ends clearly differed, so nothing was "
                     "bisected. Allow more with --time.\n"
                   : "The ends do not differ on this machine, so nothing was bisected.\n";
    std::string text = bisection.culprits.size() == 1
                           ? "The first commit with the change:\n"
                           : "The change came with one of these commits. They cannot be told "
                             "apart, because some were skipped:\n";
    text += linesOf(bisection.culprits);
    for (const SubmoduleCulprits &inner : bisection.submodules) {
        text += fmt::format("It moves the submodule {}, where the change came with {}{}:\n{}",
                            printable(inner.path), inner.isDropped ? "dropping " : "",
                            inner.culprits.size() == 1 ? "this commit" : "one of these",
                            linesOf(inner.culprits));
        if (inner.mayBeOuter)
            text += "That builds only together with the outer commit's other changes, which may be "
                    "the cause instead.\n";
    }
    text += earlierChangeText(bisection);
    if (bisection.wasCompiledOnly)
        text += fmt::format("It was found from {} alone, with nothing timed. `--metric latency` "
                            "follows the time instead.\n",
                            printable(bisection.ends.rows.front().key.metric));
    if (std::ranges::any_of(bisection.steps, &BisectStep::isUncertain))
        text += "Time ran out on a step. Confirm the commit with `benchtrail ab`.\n";
    else if (bisection.culprits.size() == 1)
        text += fmt::format("To blame it for an incident: benchtrail triage move INCIDENT {}\n",
                            shortName(bisection.culprits.front().name));
    return text;
}

} // namespace

std::string formatReading(const Reading &reading)
{
    const Point point = reading.samples.point();
    return point.ok() ? formatValue(point.value, reading.unit) : std::string(nameOf(point.status));
}

std::string formatSpread(const Reading &reading)
{
    const std::vector<double> &values = reading.samples.values;
    return values.size() < 3 || median(values) <= 0
               ? ""
               : fmt::format("±{:.1f}%", 100 * robustDeviation(values) / median(values));
}

std::string reportText(const CollectionOffer &offer, Colour colour)
{
    TextTable gpus({{"GPU"}, {"name"}, {"target"}, {"PCI"}, {"memory", Align::Right}, {"driver"}});
    for (const Gpu &gpu : offer.gpus)
        gpus.addRow({{std::to_string(gpu.index)},
                     {gpu.name},
                     {gpu.target},
                     {gpu.pciAddress},
                     {formatValue(gpu.memory, units::bytes)},
                     {gpu.driver}});
    std::string text = offer.gpus.empty() ? printable(offer.whyNoGpu) + "\n" : gpus.render(colour);
    for (const SuitePreview &suite : offer.suites) {
        text += fmt::format("\nSuite {}\n", printable(suite.name));
        for (const SuitePreview::Benchmark &benchmark : suite.benchmarks)
            text += printable(fmt::format("  {:<24} {}", benchmark.name, benchmark.summary)) + "\n";
        for (const std::string &command : suite.commands)
            text += "  " + printable(command) + "\n";
    }
    return text;
}

std::string reportText(const Collection &collection, Colour colour)
{
    TextTable table({{"benchmark"},
                     {"metric"},
                     {"machine"},
                     {"value", Align::Right},
                     {"spread", Align::Right},
                     {"samples", Align::Right},
                     {"note"}});
    for (const Reading &reading : collection.readings)
        table.addRow({{reading.key.benchmark},
                      {reading.key.metric},
                      {reading.key.machine, Tone::Dim},
                      {formatReading(reading),
                       reading.samples.status == Status::Failed ? Tone::Bad : Tone::Plain},
                      {formatSpread(reading)},
                      {std::to_string(reading.samples.values.size())},
                      {elided(reading.note, 160)}});
    return table.render(colour) + "\n" + describeStorage(collection);
}

std::string describeStorage(const Collection &collection)
{
    return fmt::format(
        "Stored {}{}. The raw output is in {}.\n",
        collection.commit.empty() ? "by date, since no commit is known"
                                  : "at " + printable(shortName(collection.commit)),
        collection.isDirty ? ", off the main line, since the tree has uncommitted changes" : "",
        printable(collection.rawFolder));
}

std::string reportText(const AbResult &result, Colour colour)
{
    return fmt::format("A  {}\nB  {}\n\n{}{}", titleOf(result.base), titleOf(result.head),
                       result.rows.empty() ? "" : tableOf(result.rows, colour),
                       kernelsPart(result.explanations, colour));
}

std::string reportText(const Bisection &bisection, Colour colour)
{
    TextTable steps({{"commit"}, {"change", Align::Right}, {"side"}, {"note"}});
    for (const BisectStep &step : bisection.steps)
        steps.addRow(
            {{shortName(step.commit) + (step.submodule.empty() ? "" : " in " + step.submodule)},
             {step.change ? formatPercent(*step.change) : ""},
             {nameOf(step.side)},
             {step.isUncertain ? "uncertain"
              : step.isResumed ? "measured earlier"
                               : "",
              Tone::Dim}});
    return fmt::format("{}\nGood  {}\nBad   {}\n\n{}{}{}", conclusionOf(bisection),
                       titleOf(bisection.ends.base), titleOf(bisection.ends.head),
                       tableOf(bisection.ends.rows, colour),
                       bisection.steps.empty() ? "" : "\n" + steps.render(colour),
                       kernelsPart(bisection.explanations, colour));
}

} // namespace benchtrail
