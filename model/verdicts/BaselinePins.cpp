#include "model/verdicts/Baselines.h"

#include "model/config/Pins.h"

#include <algorithm>

namespace benchtrail {
namespace {

/// Returns the values that a side's runs recorded for a pin, with an empty string for a run that
/// recorded none.
std::set<std::string> recordedPins(const Snapshot &snapshot, const std::string &key)
{
    std::set<std::string> values;
    for (const auto &[seriesKey, measurement] : snapshot) {
        const auto pin = measurement.pins.find(key);
        values.insert(pin == measurement.pins.end() ? "" : pin->second);
    }
    return values;
}

} // namespace

void checkPins(Base &base, const Head &head, const Rules &rules)
{
    const auto contradicts = [](const auto &entry) { return entry.second.contradictsPin; };
    if (const std::size_t refused = std::erase_if(base.snapshot, contradicts);
        refused > 0 && base.snapshot.empty()) {
        base = noBase(reasons::BaseRefused{base.baseline.label});
    } else if (refused > 0) {
        base.baseline.remarks.emplace_back(remarks::SeriesRefused{refused});
    }
    if (base.snapshot.empty())
        return;

    for (const auto &[key, path] : rules.pins) {
        const std::set<std::string> before = recordedPins(base.snapshot, key);
        const std::set<std::string> after = recordedPins(head.snapshot, key);
        if (before.size() != 1 || after.size() != 1 || before.contains("") || after.contains("")
            || !pinsAgree(*before.begin(), *after.begin()))
            base.baseline.remarks.emplace_back(remarks::PinsDiffer{key, before, after});
    }
    if (std::ranges::any_of(head.snapshot, contradicts))
        base.baseline.remarks.emplace_back(remarks::HeadContradictsPin());
}

} // namespace benchtrail
