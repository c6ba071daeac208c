#include "model/verdicts/Across.h"

#include "model/base/Error.h"
#include "model/base/Spelling.h"
#include "model/base/Text.h"
#include "model/results/ParameterValues.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace benchtrail {

namespace {

struct Placed
{
    /// The series' value for the key of --across, or nothing if it has no such parameter.
    std::optional<std::string> value;
    /// The series' key without that value. Its counterpart on the other side has the same.
    SeriesKey rest;
};

Placed placeOf(const Series &series, const std::string &key)
{
    Placed placed{std::nullopt, series.key};
    if (key == coordinates::machine) {
        placed.value = std::exchange(placed.rest.machine, {});
        return placed;
    }
    const Family family = series.family();
    const Parameter *own = parameterOf(family, key);
    if (own)
        placed.value = own->value;
    std::set<std::string> others;
    for (const Parameter &parameter : family.parameters) {
        if (&parameter != own)
            others.insert(parameter.key + "=" + parameter.value);
    }
    placed.rest.benchmark = family.name + "\n" + joined({others.begin(), others.end()}, "\n");
    return placed;
}

/// Clears the tags that would flag the sides as differing in code or conditions. With --across,
/// they are meant to differ.
void dropCaveats(Measurement &measurement)
{
    measurement.conditions.clear();
    measurement.caveats.revision.clear();
    measurement.caveats.codeDigest.clear();
    measurement.caveats.binaryHash.clear();
}

} // namespace

Across parseAcross(std::string_view text)
{
    const std::size_t equals = text.find('=');
    const std::vector<std::string_view> values = split(text.substr(equals + 1), ',');
    if (equals == std::string_view::npos || equals == 0 || values.size() != 2)
        throw InputError(fmt::format("--across {}: write it as KEY=BASE,HEAD, such as "
                                     "machine=mi250,mi300 or impl=vendor,ours.",
                                     text));
    Across across{std::string(trimmed(text.substr(0, equals))), std::string(trimmed(values[0])),
                  std::string(trimmed(values[1]))};
    if (isSameValue(across.base, across.head))
        throw InputError(fmt::format("--across {}: the two sides are the same.", text));
    return across;
}

Snapshot splitOffBase(Snapshot &snapshot, const Across &across)
{
    ParameterValues known;
    std::map<SeriesKey, const Series *> counterparts;
    std::vector<std::pair<SeriesKey, Measurement>> ofBase;
    Snapshot head;
    for (auto &[key, measurement] : snapshot) {
        const Placed placed = placeOf(measurement.series, across.key);
        if (!placed.value)
            continue;
        known.insert(*placed.value);
        dropCaveats(measurement);
        if (isSameValue(*placed.value, across.head))
            counterparts[placed.rest] = &head.emplace(key, std::move(measurement))->second.series;
        else if (isSameValue(*placed.value, across.base))
            ofBase.emplace_back(placed.rest, std::move(measurement));
    }
    if (known.empty())
        throw InputError(fmt::format("--across: no benchmark there has the parameter {}. "
                                     "`benchtrail series --json` lists their parameters.",
                                     across.key));
    if (head.empty() || ofBase.empty())
        throw InputError(
            fmt::format("--across: nothing there has {}={}. Its values there are {}.{}", across.key,
                        head.empty() ? across.head : across.base,
                        elided(joined({known.begin(), known.end()}, ", "), 300),
                        didYouMean(head.empty() ? across.head : across.base,
                                   std::vector(known.begin(), known.end()))));
    Snapshot base;
    for (auto &[rest, measurement] : ofBase) {
        if (const auto found = counterparts.find(rest); found != counterparts.end())
            measurement.series.key = found->second->key;
        const SeriesKey key = measurement.series.key;
        base.emplace(key, std::move(measurement));
    }
    snapshot = std::move(head);
    return base;
}

} // namespace benchtrail
