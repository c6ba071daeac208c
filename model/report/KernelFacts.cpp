#include "model/report/KernelFacts.h"

#include "model/base/Text.h"
#include "model/kernels/KernelNames.h"
#include "model/results/Numbers.h"
#include "model/results/Units.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace benchtrail {
namespace {

std::string wholeNumber(double value)
{
    // A call count can be fractional, because it is averaged over the profiles of a commit.
    return value == std::round(value) && std::abs(value) < 1e15 ? withThousands(std::llround(value))
                                                                : formatValue(value, units::count);
}

} // namespace

std::string formatFact(Fact fact, std::optional<double> value)
{
    if (!value)
        return {};
    if (fact == Fact::Time)
        return formatValue(*value, units::seconds);
    return wholeNumber(*value) + (descriptionOf(fact).unit == units::bytes ? " B" : "");
}

std::string formatDifference(Fact fact, double difference)
{
    return (difference > 0 ? "+" : "") + formatFact(fact, difference);
}

bool hasChanged(const KernelChange &change, Fact fact)
{
    // A kernel that was split off or merged has only part of the shared kernel's calls and time, so
    // those are not compared.
    if (!change.before() || !change.after()
        || (change.sharedKernel && (fact == Fact::Calls || fact == Fact::Time)))
        return false;
    const std::optional<double> before = (*change.before())[fact];
    const std::optional<double> after = (*change.after())[fact];
    return before && after && before != after;
}

std::string formatFactChange(const KernelChange &change, Fact fact)
{
    if (!hasChanged(change, fact))
        return formatFact(fact, change.kernel()[fact]);
    const double before = *(*change.before())[fact];
    const double after = *(*change.after())[fact];
    return fact == Fact::Time
               ? formatTransition(before, after, units::seconds)
               : fmt::format("{} → {}", wholeNumber(before), formatFact(fact, after));
}

std::string listedKernelName(const Kernel &kernel)
{
    return parseDispatchName(kernel.symbol) ? kernel.symbol : shortKernelName(kernel.symbol);
}

std::string formatReasons(std::span<const Reason> reasons, std::size_t most)
{
    static constexpr std::array words = {
        "matrix lost", "more scratch",  "new",          "removed", "calls",  "time",
        "occupancy",   "matrix gained", "less scratch", "split",   "merged", "shared memory",
        "renamed",     "workgroup",     "registers",    "code"};
    const auto has = [&](Reason reason) { return std::ranges::count(reasons, reason) > 0; };
    std::vector<std::string> parts;
    for (Reason reason : reasons) {
        if (reason == Reason::Split || reason == Reason::Merged)
            continue;
        // If a kernel was added, removed or called more or less because of a split or a merge, name
        // that instead.
        if (reason == Reason::Added || reason == Reason::Removed || reason == Reason::Calls)
            reason = has(Reason::Split)    ? Reason::Split
                     : has(Reason::Merged) ? Reason::Merged
                                           : reason;
        // Registers and code change along with almost anything else, so they are named only when
        // they are the first reason.
        if (parts.empty() || (parts.size() < most && reason < Reason::Registers))
            parts.emplace_back(words.at(static_cast<std::size_t>(reason)));
    }
    return parts.empty() && !reasons.empty() ? words.at(static_cast<std::size_t>(reasons.front()))
                                             : joined(parts, ", ");
}

std::string_view formatLimit(OccupancyLimit limit)
{
    static constexpr std::array words = {"", "registers", "SGPRs", "shared memory",
                                         "workgroup size"};
    return words.at(static_cast<std::size_t>(limit));
}

std::span<const Fact> listedFacts()
{
    static constexpr std::array facts = {
        Fact::Time,      Fact::Calls,     Fact::Scratch, Fact::MatrixInstructions,
        Fact::Occupancy, Fact::Registers, Fact::Shared,  Fact::CodeSize};
    return facts;
}

} // namespace benchtrail
