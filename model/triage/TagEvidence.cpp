#include "model/triage/TagEvidence.h"

#include "model/base/Text.h"
#include "model/config/Pins.h"

#include <fmt/format.h>

#include <optional>

namespace benchtrail {

namespace {

/// "from A to B", if both sides have the tag and differ.
std::optional<std::string> changeOf(const std::string &key, const Tags &before, const Tags &after)
{
    if (!before.contains(key) || !after.contains(key) || pinsAgree(before.at(key), after.at(key)))
        return std::nullopt;
    const auto brief = [](const std::string &value) {
        return elided(printable(shortName(value)), 48);
    };
    return fmt::format("from {} to {}", brief(before.at(key)), brief(after.at(key)));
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

void TagEvidence::compareRunTags(const std::string &machine, const Tags &before, const Tags &after)
{
    comparePins(pinsAmong(before, m_rules), pinsAmong(after, m_rules), "of the builds changed");
    if (const auto change = changeOf(tags::driver, before, after))
        add(EvidenceKind::DriverChanged, machine,
            fmt::format("The driver of {} changed {}.", machine, *change));
}

void TagEvidence::comparePins(const Tags &before, const Tags &after, std::string_view what)
{
    for (const auto &[key, path] : m_rules.pins) {
        if (const auto change = changeOf(key, before, after))
            add(EvidenceKind::PinMoved, key, fmt::format("The {} pin {}, {}.", key, what, *change));
    }
}

void TagEvidence::add(EvidenceKind kind, const std::string &subject, std::string reading)
{
    if (m_said.emplace(kind, subject).second)
        m_evidence.push_back({kind, std::move(reading)});
}

} // namespace benchtrail
