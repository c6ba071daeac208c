#include "model/report/KernelText.h"

#include "model/base/Text.h"
#include "model/kernels/KernelNames.h"
#include "model/report/KernelFacts.h"
#include "model/report/KernelSentences.h"
#include "model/results/Numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace benchtrail {
namespace {

constexpr std::size_t longestName = 64;
constexpr std::size_t sizeRowsListed = 5;

using Cells = std::vector<TextTable::Cell>;

TextTable tableOf(std::vector<TextTable::Column> first, const std::string &last = {})
{
    for (const Fact fact : listedFacts())
        first.push_back({std::string(descriptionOf(fact).title), Align::Right});
    first.push_back({last});
    return TextTable(std::move(first));
}

std::string nameCell(const Kernel &kernel)
{
    return elided(listedKernelName(kernel), longestName);
}

std::string placeOf(const std::string &benchmark, const std::string &machine)
{
    return printable(benchmark + (benchmark.empty() || machine.empty() ? "" : " on ") + machine);
}

std::string moreRows(std::size_t all, std::size_t top)
{
    return all > top
               ? fmt::format("… and {} (--top N shows more)\n", counted(all - top, "more kernel"))
               : "";
}

std::string summaryOf(const KernelSet &set)
{
    std::set<std::string> targets;
    for (const Kernel &kernel : set.kernels)
        targets.insert(kernel.target);
    targets.erase("");
    std::string summary = counted(set.kernels.size(), "kernel");
    if (!targets.empty())
        summary += " for " + joined({targets.begin(), targets.end()}, ", ");
    if (set.dispatchCount)
        summary += fmt::format(", in {} {}", formatFact(Fact::Calls, set.dispatchCount),
                               set.dispatchCount == 1 ? "dispatch" : "dispatches");
    if (const std::optional<double> time = totalOf(set, Fact::Time))
        summary += fmt::format(", which took {}", formatFact(Fact::Time, time));
    if (const std::optional<double> code = totalOf(set, Fact::CodeSize))
        summary += fmt::format(", with {} of code", formatFact(Fact::CodeSize, code));
    if (set.fileSize)
        summary += fmt::format(", in a file of {}", formatFact(Fact::CodeSize, set.fileSize));
    return printable(summary) + ".\n";
}

std::string setText(const KernelSet &set, std::size_t top, Colour colour)
{
    std::vector<const Kernel *> kernels;
    bool hasSeveralTargets = false;
    for (const Kernel &kernel : set.kernels) {
        kernels.push_back(&kernel);
        hasSeveralTargets = hasSeveralTargets || kernel.target != set.kernels.front().target;
    }
    std::ranges::stable_sort(kernels, std::greater<>(), [](const Kernel *kernel) {
        return std::tuple((*kernel)[Fact::Time], (*kernel)[Fact::Scratch],
                          (*kernel)[Fact::CodeSize]);
    });
    TextTable table = tableOf({{"kernel"}, {"target"}}, "occupancy limited by");
    for (const Kernel *kernel : std::span(kernels).first(std::min(top, kernels.size()))) {
        Cells cells = {{nameCell(*kernel)}, {hasSeveralTargets ? kernel->target : ""}};
        for (const Fact fact : listedFacts())
            cells.push_back(
                {formatFact(fact, (*kernel)[fact]),
                 fact == Fact::Scratch && (*kernel)[fact] > 0 ? Tone::Bad : Tone::Plain});
        cells.push_back({std::string(formatLimit(kernel->occupancyLimit)), Tone::Dim});
        table.addRow(std::move(cells));
    }
    return summaryOf(set) + (kernels.empty() || top == 0 ? "" : "\n" + table.render(colour))
           + moreRows(kernels.size(), top);
}

/// A kernel's most important change, and the number of other targets on which the kernel changed.
struct ListedChange
{
    const KernelChange *change = nullptr;
    std::size_t otherTargets = 0;
};

std::vector<ListedChange> listedChanges(const Explanation &explanation)
{
    std::vector<ListedChange> listed;
    std::map<std::string_view, std::size_t> indexOf;
    for (const KernelChange &change : explanation.changes) {
        if (change.reasons.empty() || change.isOfLoneTarget)
            continue;
        const auto [index, isNew] = indexOf.try_emplace(change.kernel().symbol, listed.size());
        if (isNew || listed[index->second].change->kernel().target == change.kernel().target)
            listed.push_back({&change});
        else
            ++listed[index->second].otherTargets;
    }
    return listed;
}

std::string changesText(const Explanation &explanation, std::size_t top, Colour colour)
{
    const std::vector<ListedChange> all = listedChanges(explanation);
    const std::span<const ListedChange> shown = std::span(all).first(std::min(top, all.size()));
    const std::vector<Kernel> &kernels = explanation.head->kernels;
    const bool hasSeveralTargets = std::ranges::any_of(
        kernels, [&](const Kernel &kernel) { return kernel.target != kernels.front().target; });
    std::set<Fact> columns = {explanation.measure};
    for (const ListedChange &one : shown)
        std::ranges::copy_if(listedFacts(), std::inserter(columns, columns.end()),
                             [&](Fact fact) { return hasChanged(*one.change, fact); });

    TextTable table = tableOf({{"change"}, {"kernel"}, {"target"}}, "came after");
    for (const auto &[change, otherTargets] : shown) {
        Cells cells = {{formatReasons(change->reasons), change->isWorse ? Tone::Bad : Tone::Plain},
                       {nameCell(change->kernel())},
                       {!hasSeveralTargets ? ""
                        : otherTargets == 0
                            ? change->kernel().target
                            : fmt::format("{} +{}", change->kernel().target, otherTargets)}};
        for (const Fact fact : listedFacts())
            cells.push_back({columns.contains(fact) ? formatFactChange(*change, fact) : "",
                             hasChanged(*change, fact) ? Tone::Plain : Tone::Dim});
        cells.push_back({change->neighbour
                             ? elided(shortKernelName(change->neighbour->symbol), longestName)
                             : "",
                         Tone::Dim});
        table.addRow(std::move(cells));
    }
    return (shown.empty() ? "" : "\n" + table.render(colour)) + moreRows(all.size(), top);
}

std::string sizeText(const Explanation &explanation, Colour colour)
{
    const std::vector<SizeRow> rows = sizeRowsOf(explanation);
    if (rows.empty() || (rows.size() == 1 && rows.front().bytes == 0))
        return {};
    // Add up each kernel's targets into one row.
    std::map<std::string, double> byKernel;
    for (const SizeRow &row : std::span(rows).first(rows.size() - 1))
        byKernel[row.change->isOfLoneTarget ? "kernels for targets that only one side has"
                                            : listedKernelName(row.change->kernel())] += row.bytes;
    std::vector<std::pair<std::string, double>> parts(byKernel.begin(), byKernel.end());
    std::ranges::stable_sort(parts, {}, [](const auto &part) { return -std::abs(part.second); });
    if (parts.size() > sizeRowsListed + 1) {
        for (std::size_t i = sizeRowsListed + 1; i < parts.size(); ++i)
            parts[sizeRowsListed].second += parts[i].second;
        parts[sizeRowsListed].first = counted(parts.size() - sizeRowsListed, "other kernel");
        parts.resize(sizeRowsListed + 1);
    }
    const double before = *explanation.base->fileSize;
    const double after = *explanation.head->fileSize;
    parts.emplace_back("all else: data, metadata, compression", rows.back().bytes);
    TextTable table({{"size", Align::Right}, {"of"}});
    for (const auto &[name, bytes] : parts)
        table.addRow({{formatDifference(Fact::CodeSize, bytes)}, {elided(name, longestName)}});
    table.addRow({{formatDifference(Fact::CodeSize, after - before)},
                  {fmt::format("in total, from {} to {}", formatFact(Fact::CodeSize, before),
                               formatFact(Fact::CodeSize, after))}});
    return "\n" + table.render(colour);
}

std::string historyText(const KernelHistory &history, Colour colour)
{
    TextTable table = tableOf({{"commit"}, {"change"}}, "subject");
    for (const KernelStep &step : history.steps) {
        Cells cells = {{shortName(step.commit.name)},
                       {step.reasons.empty() ? "first read" : formatReasons(step.reasons)}};
        for (const Fact fact : listedFacts())
            cells.push_back({step.kernel ? formatFact(fact, (*step.kernel)[fact]) : ""});
        cells.push_back({elided(step.commit.subject, 50), Tone::Dim});
        table.addRow(std::move(cells));
    }
    const KernelAddress &address = history.address;
    return fmt::format("{}: {}\n\n{}", placeOf(address.benchmark, address.machine),
                       printable(trimmed(nameCell({address.symbol}) + " " + address.target)),
                       table.render(colour));
}

} // namespace

std::string kernelsText(const KernelSide &side, std::size_t top, Colour colour)
{
    std::vector<std::string> sections;
    for (const PlacedKernels &placed : side) {
        const std::string place = placeOf(placed.benchmark, placed.machine);
        sections.push_back(fmt::format("{}{}{}", place, place.empty() ? "" : ": ",
                                       setText(*placed.set, top, colour)));
    }
    return joined(sections, "\n");
}

std::string explanationsText(std::span<const Explanation> explanations, std::size_t top,
                             Colour colour)
{
    std::vector<std::string> sections;
    std::vector<std::string> unchanged;
    for (const Explanation &one : explanations) {
        std::string place = placeOf(one.place.benchmark, one.place.machine);
        if (explanations.size() > 1 && one.isUnchanged() && !sections.empty()) {
            unchanged.push_back(std::move(place));
            continue;
        }
        if (!one.place.baseCommit.empty() && !one.place.headCommit.empty())
            place += printable(fmt::format(", {} → {}", shortName(one.place.baseCommit),
                                           shortName(one.place.headCommit)));
        sections.push_back(fmt::format(
            "{}{}{}\n{}{}", place, place.empty() ? "" : "\n\n", joined(sentencesOf(one), "\n"),
            changesText(one, top, colour), one.isComparable ? sizeText(one, colour) : ""));
    }
    if (!unchanged.empty())
        sections.push_back(
            fmt::format("Nothing changed in the kernels of {}.\n", joined(unchanged, ", ")));
    return joined(sections, "\n");
}

std::string kernelHistoriesText(std::span<const KernelHistory> histories, Colour colour)
{
    std::vector<std::string> sections;
    for (const KernelHistory &history : histories)
        sections.push_back(historyText(history, colour));
    return joined(sections, "\n");
}

} // namespace benchtrail
