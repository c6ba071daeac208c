#include "model/triage/TagEvidence.h"

#include "model/base/Text.h"
#include "model/config/Pins.h"
#include "model/results/ProducerId.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace benchtrail {

namespace {

/// "from A to B", if both sides have the tag and differ.
std::optional<std::string> changeOf(const std::string &key, const Tags &before, const Tags &after)
{
    if (!before.contains(key) || !after.contains(key) || pinsAgree(before.at(key), after.at(key)))
        return std::nullopt;
    // Long values, such as the output of uname, are cut to the part in which they differ.
    const std::string &old = before.at(key);
    const std::string &now = after.at(key);
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(old, now).in1 - old.begin());
    const std::size_t start = same < 32 ? 0 : old.rfind(' ', same - 1) + 1;
    const auto brief = [start](const std::string &value) {
        return (start > 0 ? "…" : "") + elided(printable(shortName(value.substr(start))), 64);
    };
    return fmt::format("from {} to {}", brief(old), brief(now));
}

/// Teams choose their own tag names, so any tag may describe the environment, except those that
/// identify the job or what it measured.
bool mayDescribeEnvironment(const std::string &key)
{
    static const std::set<std::string> others = {
        tags::repository, tags::skippedChecks, tags::dirty,  tags::flag, tags::command,
        tags::revision,   tags::producerId,    "version",    "release",  "suite",
        "tool",           "executable",        "environment"};
    static const std::set<std::string> words = {"date",   "day",    "week",   "month",    "branch",
                                                "commit", "author", "user",   "job",      "pr",
                                                "run",    "git",    "sprint", "timestamp"};
    return !others.contains(key) && std::ranges::none_of(wordsOf(key), [](const std::string &word) {
        return words.contains(word);
    });
}

} // namespace

void TagEvidence::compareSourcePins(const Tags &before, const Tags &after)
{
    comparePins(before, after, "moved in this range");
}

void TagEvidence::compareResultTags(const Tags &before, const Tags &after)
{
    if (const auto change = changeOf(tags::revision, before, after))
        add(EvidenceKind::RevisionChanged, "",
            fmt::format(
                "The benchmark's own revision changed {}, so it may measure something else now.",
                *change));
}

void TagEvidence::compareRunTags(const std::string &machine, const Tags &before, const Tags &after,
                                 const IsSteady &isSteady)
{
    constexpr std::size_t mostTags = 4;
    comparePins(pinsAmong(before, m_rules), pinsAmong(after, m_rules), "of the builds changed");
    std::size_t count = 0;
    for (const auto &[key, value] : before) {
        const std::optional<std::string> change = changeOf(key, before, after);
        if (!change || m_rules.pins.contains(key) || !mayDescribeEnvironment(key) || !isSteady(key))
            continue;
        if (key == tags::driver)
            add(EvidenceKind::DriverChanged, machine,
                fmt::format("The driver of {} changed {}.", machine, *change), machine);
        else if (++count <= mostTags)
            add(EvidenceKind::TagChanged, fmt::format("{}\n{}", machine, key),
                fmt::format("The tag {}{} changed {}.", key,
                            machine == defaultMachine ? "" : " of " + machine, *change),
                machine);
    }
}

void TagEvidence::comparePins(const Tags &before, const Tags &after, std::string_view what)
{
    for (const auto &[key, path] : m_rules.pins) {
        if (const auto change = changeOf(key, before, after))
            add(EvidenceKind::PinMoved, key, fmt::format("The {} pin {}, {}.", key, what, *change));
    }
}

void TagEvidence::add(EvidenceKind kind, const std::string &subject, std::string reading,
                      const std::string &machine)
{
    if (m_said.emplace(kind, subject).second)
        m_evidence.push_back({kind, std::move(reading), machine});
}

} // namespace benchtrail
