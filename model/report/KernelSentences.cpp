#include "model/report/KernelSentences.h"

#include "model/base/Text.h"
#include "model/kernels/KernelNames.h"
#include "model/report/KernelFacts.h"
#include "model/report/MarkdownText.h"
#include "model/results/Numbers.h"
#include "model/results/Units.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>

namespace benchtrail {
namespace {

constexpr std::size_t longestName = 70;
/// How many groups of kernels are named for each kind of change. The rest are only counted.
constexpr std::size_t groupsNamed = 2;

using Targets = std::set<std::string_view>;

std::string nameSpan(const std::string &name)
{
    return codeSpan(elided(name, longestName));
}

std::string listed(const Targets &targets)
{
    if (targets.size() > 2)
        return counted(targets.size(), "target");
    std::vector<std::string> names;
    for (const std::string_view target : targets)
        names.push_back(target.empty() ? "an unnamed GPU"
                                       : markdownText(elided(target, longestName)));
    return joined(names, " and ");
}

Targets targetsOf(const KernelSet &set)
{
    Targets targets;
    for (const Kernel &kernel : set.kernels)
        targets.insert(kernel.target);
    return targets;
}

/// The kernels that one sentence is about. A kernel compiled for several targets counts once.
struct Group
{
    std::vector<const KernelChange *> changes;
    /// The generic name that the kernels share. Empty for the group of all remaining kernels.
    std::string name;

    std::set<std::string_view> symbols() const
    {
        std::set<std::string_view> all;
        for (const KernelChange *change : changes)
            all.insert(change->kernel().symbol);
        return all;
    }

    bool isOne() const { return symbols().size() == 1; }
    const char *agreeing(const char *singular, const char *plural) const
    {
        return isOne() ? singular : plural;
    }

    std::string subject() const
    {
        if (isOne())
            return nameSpan(shortKernelName(changes.front()->kernel().symbol));
        return counted(symbols().size(),
                       name.empty() ? "other kernel" : nameSpan(name) + " kernel");
    }

    /// Returns the fact's value on one side, as in "16 B", or its range, as in "16–48 B".
    std::string values(Fact fact, const Kernel *(KernelChange::*side)() const) const
    {
        std::set<double> all;
        for (const KernelChange *change : changes)
            all.insert((*(change->*side)())[fact].value_or(0));
        return all.size() == 1 ? formatFact(fact, *all.begin())
                               : fmt::format("{}–{}", formatFact(Fact::Calls, *all.begin()),
                                             formatFact(fact, *all.rbegin()));
    }

    std::string after(Fact fact) const { return values(fact, &KernelChange::after); }
    std::string transition(Fact fact) const
    {
        return fmt::format("from {} to {}", values(fact, &KernelChange::before), after(fact));
    }
};

class Narrator
{
public:
    explicit Narrator(const Explanation &explanation)
        : m_explanation(explanation), m_targets(targetsOf(*explanation.head))
    {
    }

    std::vector<std::string> sentences()
    {
        if (!m_explanation.isComparable)
            return {whyNotComparable()};
        if (m_explanation.isOfProfiles())
            tellTime();
        tellWhatIsWorse();
        if (!m_explanation.isOfProfiles())
            tellBinary();
        tellLoneTargets();
        if (m_sentences.empty())
            tellNothingChanged();
        return std::move(m_sentences);
    }

private:
    using Test = std::function<bool(const KernelChange &)>;
    using Wording = std::function<std::string(const Group &)>;

    static Test having(Reason reason)
    {
        return [reason](const KernelChange &change) { return change.has(reason); };
    }

    /// Restricts `test` to the kernels that no sentence has mentioned yet.
    Test untold(const Test &test) const
    {
        return [this, test](const KernelChange &change) {
            return !m_told.contains(&change) && test(change);
        };
    }

    /// Groups the kernels that pass `isAbout` by generic name. Adds a sentence for each of the
    /// first groups, and one for all the rest.
    void tell(const Test &isAbout, const Wording &wording)
    {
        std::vector<Group> groups;
        for (const KernelChange &change : m_explanation.changes) {
            if (change.isOfLoneTarget || !isAbout(change))
                continue;
            const std::string name = genericKernelName(change.kernel().symbol);
            auto group = std::ranges::find(groups, name, &Group::name);
            if (group == groups.end() && groups.size() <= groupsNamed)
                group = groups.insert(group, {{}, groups.size() < groupsNamed ? name : ""});
            (group == groups.end() ? groups.back() : *group).changes.push_back(&change);
            m_told.insert(&change);
        }
        for (const Group &group : groups) {
            Targets targets;
            for (const KernelChange *change : group.changes)
                targets.insert(change->kernel().target);
            m_sentences.push_back(
                fmt::format("{}{}.", wording(group),
                            targets.size() < m_targets.size() ? " on " + listed(targets) : ""));
        }
    }

    std::string whyNotComparable() const
    {
        const KernelSet &base = *m_explanation.base;
        if (base.kernels.empty() || m_targets.empty())
            return fmt::format("{} no kernels that can be read, so nothing can be said of them.",
                               !m_targets.empty()     ? "The base has"
                               : base.kernels.empty() ? "The two sides have"
                                                      : "The head has");
        return fmt::format("This is no before and after: the two sides are of different {}, {} in "
                           "the base and {} in the head.",
                           m_explanation.isOfProfiles() ? "GPUs" : "targets",
                           listed(targetsOf(base)), listed(m_targets));
    }

    void tellTime()
    {
        constexpr double tellingShare = 0.01;
        constexpr std::size_t kernelsNamed = 3;
        const auto [base, head] = m_explanation.totalTimes();
        m_sentences.push_back(
            base == head || base == 0
                ? fmt::format("Total kernel time is {}.",
                              base == head ? "unchanged at " + formatValue(head, units::seconds)
                                           : formatTransition(base, head, units::seconds))
                : fmt::format("Total kernel time {} by {}, {}.", head > base ? "rose" : "fell",
                              formatFraction(std::abs(head / base - 1)),
                              formatTransition(base, head, units::seconds)));
        for (const KernelChange &change : m_explanation.changes) {
            if (m_sentences.size() > kernelsNamed || change.reasons.empty()
                || std::abs(change.differenceIn(Fact::Time)) < tellingShare * base)
                break;
            m_sentences.push_back(timeSentence(change));
        }
        if (m_sentences.size() == 1 && std::abs(head - base) >= tellingShare * base && head != base)
            tellLargestPart(head - base);
        if (m_sentences.size() == 1)
            m_sentences.emplace_back(
                "No kernel's time changed by enough to matter. If the benchmark "
                "moved, look at the runtime, the host or the copies.");
        tell(&KernelChange::isTimedOnOneSide, [](const Group &group) {
            return fmt::format(
                "The totals leave out {} where the other side timed only a shared kernel",
                group.subject());
        });
        if (!totalOf(*m_explanation.head, Fact::Calls))
            m_sentences.emplace_back("These benchmarks time each kernel once, however often the "
                                     "model dispatches it, so their sum is not the model's time.");
    }

    /// Names the largest contributor when the total time moved but no single kernel stands out.
    void tellLargestPart(double difference)
    {
        const auto partOf = [difference](const KernelChange &change) {
            return change.differenceIn(Fact::Time) / difference;
        };
        const KernelChange &largest = *std::ranges::max_element(m_explanation.changes, {}, partOf);
        const auto moved = static_cast<std::size_t>(std::ranges::count_if(
            m_explanation.changes, [&](const KernelChange &change) { return partOf(change) > 0; }));
        if (partOf(largest) < 0.5)
            m_sentences.push_back(
                fmt::format("The change is spread over {}.", counted(moved, "kernel")));
        m_sentences.push_back(timeSentence(largest));
    }

    static std::string timeSentence(const KernelChange &change)
    {
        const std::string name = nameSpan(shortKernelName(change.kernel().symbol));
        const double difference = change.differenceIn(Fact::Time);
        const std::string amount = formatValue(std::abs(difference), units::seconds);
        if (!change.base || !change.head)
            return fmt::format("{} {} {}.", name,
                               change.head ? "is new, and takes" : "was removed, which saves",
                               amount);
        std::string sentence =
            fmt::format("{} takes {} {} ({}", name, amount, difference > 0 ? "more" : "less",
                        formatFactChange(change, Fact::Time));
        if (change.has(Reason::Calls))
            sentence += fmt::format(", in {} calls", formatFactChange(change, Fact::Calls));
        sentence += ")";
        if (change.has(Reason::Renamed))
            sentence += "; it was " + nameSpan(shortKernelName(change.base->symbol));
        return sentence + ".";
    }

    void tellWhatIsWorse()
    {
        const auto hadScratch = [](const KernelChange &change) {
            return (*change.before())[Fact::Scratch] > 0;
        };
        tell(having(Reason::MatrixLost), [](const Group &group) {
            return fmt::format("{} lost {} matrix instructions", group.subject(),
                               group.agreeing("its", "their"));
        });
        tell(
            [&](const KernelChange &change) {
                return change.has(Reason::ScratchGained) && !hadScratch(change);
            },
            [](const Group &group) {
                return fmt::format("{} now {} {} of scratch", group.subject(),
                                   group.agreeing("uses", "use"), group.after(Fact::Scratch));
            });
        tell(
            [&](const KernelChange &change) {
                return change.has(Reason::ScratchGained) && hadScratch(change);
            },
            [](const Group &group) {
                return fmt::format("The scratch of {} grew {}", group.subject(),
                                   group.transition(Fact::Scratch));
            });
        tell([](const KernelChange &change) { return change.isWorse && !change.before(); },
             [](const Group &group) {
                 return fmt::format("{} {} new, with {} of scratch", group.subject(),
                                    group.agreeing("is", "are"), group.after(Fact::Scratch));
             });
    }

    /// Words added or removed kernels. If their calls are known, it counts those, as in "65 `pad`
    /// dispatches are new".
    static std::string addedOrRemovedSentence(const Group &group, bool isNew)
    {
        std::map<std::string_view, double> callsByTarget;
        double calls = 0;
        for (const KernelChange *change : group.changes)
            calls = std::max(calls, callsByTarget[change->kernel().target] +=
                                    change->kernel()[Fact::Calls].value_or(0));
        const bool isOne = calls <= 1 && group.isOne();
        const std::string subject =
            calls > 1 ? fmt::format("{} {} dispatches", formatFact(Fact::Calls, calls),
                                    group.name.empty() ? "other" : nameSpan(group.name))
                      : group.subject();
        return fmt::format("{} {}", subject,
                           isNew ? (isOne ? "is new" : "are new")
                                 : (isOne ? "was removed" : "were removed"));
    }

    void tellDispatches()
    {
        for (const bool isNew : {true, false})
            tell(untold([&](const KernelChange &change) {
                     return !(isNew ? change.before() : change.after());
                 }),
                 [&](const Group &group) { return addedOrRemovedSentence(group, isNew); });
        tell(
            [](const KernelChange &change) {
                return change.has(Reason::Calls) && !change.has(Reason::Split)
                       && !change.has(Reason::Merged);
            },
            [](const Group &group) {
                return fmt::format("The dispatches of {} went {}", group.subject(),
                                   group.transition(Fact::Calls));
            });
        const std::optional<double> before = m_explanation.base->dispatchCount;
        const std::optional<double> after = m_explanation.head->dispatchCount;
        if (before && after && before != after)
            m_sentences.push_back(fmt::format("In all, dispatches went from {} to {}.",
                                              formatFact(Fact::Calls, before),
                                              formatFact(Fact::Calls, after)));
    }

    static std::string occupancySentence(const Group &group, bool hasFallen)
    {
        std::set<OccupancyLimit> limits;
        for (const KernelChange *change : group.changes)
            limits.insert(change->after()->occupancyLimit);
        const OccupancyLimit limit = *limits.begin();
        const Fact cause = limit == OccupancyLimit::Shared            ? Fact::Shared
                           : limit == OccupancyLimit::Registers       ? Fact::Registers
                           : limit == OccupancyLimit::ScalarRegisters ? Fact::ScalarRegisters
                                                                      : Fact::WorkgroupSize;
        std::string sentence =
            fmt::format("The occupancy of {} {} {} {}", group.subject(),
                        hasFallen ? "fell" : "rose", group.transition(Fact::Occupancy),
                        group.after(Fact::Occupancy) == "1" ? "wave" : "waves");
        if (hasFallen && limits.size() == 1)
            sentence += fmt::format(", limited by {}", formatLimit(limit));
        if (hasFallen && group.changes.size() == 1)
            sentence += fmt::format(" ({})", formatFactChange(*group.changes.front(), cause));
        return sentence;
    }

    void tellBinary()
    {
        tellDispatches();
        tell(having(Reason::MatrixGained), [](const Group &group) {
            return fmt::format("{} now {} matrix instructions", group.subject(),
                               group.agreeing("uses", "use"));
        });
        for (const bool hasFallen : {true, false})
            tell(untold([&](const KernelChange &change) {
                     return change.has(Reason::Occupancy)
                            && ((*change.after())[Fact::Occupancy]
                                < (*change.before())[Fact::Occupancy])
                                   == hasFallen;
                 }),
                 [&](const Group &group) { return occupancySentence(group, hasFallen); });
        tell(having(Reason::ScratchReduced), [](const Group &group) {
            return fmt::format("The scratch of {} fell {}", group.subject(),
                               group.transition(Fact::Scratch));
        });
        for (const bool isSplit : {true, false})
            tell(
                [&](const KernelChange &change) {
                    return change.sharedKernel && (change.head != nullptr) == isSplit;
                },
                [&](const Group &group) {
                    return fmt::format("{} {} {} a kernel that several dispatches share",
                                       group.subject(), group.agreeing("was", "were"),
                                       isSplit ? "split off" : "merged into");
                });
        // Shared memory is mentioned only if the occupancy, which would show whether it matters, is
        // unknown.
        tell(untold([](const KernelChange &change) {
                 return change.has(Reason::Shared) && !change.kernel()[Fact::Occupancy];
             }),
             [](const Group &group) {
                 return fmt::format("The shared memory of {} went {}", group.subject(),
                                    group.transition(Fact::Shared));
             });
        tell(untold(having(Reason::WorkgroupSize)), [](const Group &group) {
            return fmt::format("The workgroup size of {} went {}", group.subject(),
                               group.transition(Fact::WorkgroupSize));
        });
        tell(untold(having(Reason::Renamed)), [](const Group &group) {
            const std::string was = shortKernelName(group.changes.front()->before()->symbol);
            return group.isOne() && nameSpan(was) != group.subject()
                       ? fmt::format("{} was {}", group.subject(), nameSpan(was))
                       : fmt::format("{} changed in shape, type or template arguments",
                                     group.subject());
        });
        tellTheRest();
    }

    void tellTheRest()
    {
        std::set<std::string_view> told;
        for (const KernelChange *change : m_told)
            told.insert(change->kernel().symbol);
        Group rest;
        for (const KernelChange &change : m_explanation.changes) {
            if (!change.isOfLoneTarget && !change.reasons.empty()
                && !told.contains(change.kernel().symbol))
                rest.changes.push_back(&change);
        }
        if (!rest.changes.empty())
            m_sentences.push_back(fmt::format(
                "{} changed only in code, registers or shared memory.",
                rest.isOne() || !m_sentences.empty() ? rest.subject()
                                                     : counted(rest.symbols().size(), "kernel")));
    }

    void tellLoneTargets()
    {
        for (const bool isNew : {true, false}) {
            Targets targets;
            for (const KernelChange &change : m_explanation.changes) {
                if (change.isOfLoneTarget && (change.head != nullptr) == isNew)
                    targets.insert(change.kernel().target);
            }
            if (!targets.empty())
                m_sentences.push_back(fmt::format("Only the {} has kernels for {}.",
                                                  isNew ? "head" : "base", listed(targets)));
        }
    }

    void tellNothingChanged()
    {
        const auto otherBytes = static_cast<std::size_t>(
            std::ranges::count_if(m_explanation.changes, [](const KernelChange &change) {
                return change.base->codeDigest != change.head->codeDigest;
            }));
        m_sentences.push_back(
            otherBytes == 0
                ? "Nothing changed in the kernels: their code is the same, byte for byte. If the "
                  "time moved, look at the runtime or the machine."
                : fmt::format("No kernel's registers, memory or size changed, but the bytes of {} "
                              "differ, or those of a function that is called. That may be another "
                              "constant or instruction, or only a function that moved.",
                              counted(otherBytes, "kernel")));
    }

    const Explanation &m_explanation;
    Targets m_targets;
    std::set<const KernelChange *> m_told;
    std::vector<std::string> m_sentences;
};

} // namespace

std::vector<std::string> sentencesOf(const Explanation &explanation)
{
    return Narrator(explanation).sentences();
}

} // namespace benchtrail
