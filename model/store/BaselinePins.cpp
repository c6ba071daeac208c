#include "model/store/Baselines.h"

#include "model/base/Text.h"
#include "model/config/Pins.h"
#include "model/report/MarkdownText.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {
namespace {

/// The values that the runs of a side recorded for a pin; empty text for a run that has none.
std::set<std::string> recordedPins(const Snapshot &snapshot, const std::string &key)
{
    std::set<std::string> values;
    for (const auto &[seriesKey, measurement] : snapshot) {
        const auto pin = measurement.pins.find(key);
        values.insert(pin == measurement.pins.end() ? "" : pin->second);
    }
    return values;
}

std::string describe(const std::set<std::string> &pins)
{
    std::vector<std::string> parts;
    for (const std::string &pin : pins) {
        if (parts.size() < 3)
            parts.push_back(pin.empty() ? "pin unverified" : codeSpan(elided(pin, 64)));
    }
    return joined(parts, " and ");
}

} // namespace

void checkPins(Base &base, const Head &head, const Rules &rules)
{
    const auto contradicts = [](const auto &entry) { return entry.second.contradictsPin; };
    if (const std::size_t refused = std::erase_if(base.snapshot, contradicts);
        refused > 0 && base.snapshot.empty()) {
        base.baseline = {.why =
                             fmt::format("{} was built with another pin than the source has at its "
                                         "commit. Rebuild it with its own pin, and measure again",
                                         codeSpan(base.baseline.label))};
    } else if (refused > 0) {
        base.baseline.why += fmt::format(
            "; {} refused, having been built with another pin than the source has there",
            counted(refused, "series", "series"));
    }
    if (base.snapshot.empty())
        return;

    for (const auto &[key, path] : rules.pins) {
        const std::set<std::string> before = recordedPins(base.snapshot, key);
        const std::set<std::string> after = recordedPins(head.snapshot, key);
        if (before.size() != 1 || after.size() != 1 || before.contains("") || after.contains("")
            || !pinsAgree(*before.begin(), *after.begin()))
            base.baseline.why += fmt::format("; {}: baseline {}, head {}", codeSpan(key),
                                             describe(before), describe(after));
    }
    if (std::ranges::any_of(head.snapshot, contradicts))
        base.baseline.why +=
            "; the head was built with another pin than the source has at its commit";
}

} // namespace benchtrail
