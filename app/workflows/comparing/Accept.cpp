#include "app/workflows/comparing/Accept.h"

#include "app/workflows/comparing/GoldenEdits.h"
#include "app/workflows/comparing/Sides.h"
#include "importers/git/Diff.h"
#include "importers/goldens/GoldenFiles.h"
#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/results/Direction.h"
#include "model/results/Numbers.h"
#include "model/statistics/Change.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace benchtrail {
namespace {

/// A bare number is in base units. One this far from its golden was more likely meant in others.
constexpr double implausibleFactor = 100;

/// Takes the part after the last colon off the text. A colon within it is written \\:.
std::string takeLastPart(std::string_view &text)
{
    std::size_t colon = text.rfind(':');
    while (colon != std::string_view::npos && colon > 0 && text[colon - 1] == '\\')
        colon = text.rfind(':', colon - 1);
    if (colon == std::string_view::npos)
        return {};
    std::string part(text.substr(colon + 1));
    for (auto escape = part.find("\\:"); escape != std::string::npos;
         escape = part.find("\\:", escape + 1))
        part.erase(escape, 1);
    text = text.substr(0, colon);
    return part;
}

std::string usualUnitOf(std::string_view metric)
{
    if (metric == metrics::latency)
        return units::seconds;
    if (metric == metrics::size)
        return units::bytes;
    return metric == metrics::dispatches ? units::count : "";
}

Accepted parseSetting(const std::string &setting, const Goldens &goldens, const Rules &rules,
                      Warnings &warnings)
{
    const auto fail = [&](std::string_view problem) {
        throw InputError(fmt::format("--set {}: {}.", setting, problem));
    };
    const auto equals = setting.rfind('=');
    std::string_view name = std::string_view(setting).substr(0, equals);
    Series series;
    series.key.machine = takeLastPart(name);
    series.key.metric = takeLastPart(name);
    series.key.benchmark = rules.presentName(std::string(name));
    const std::optional<Quantity> value =
        equals == std::string::npos ? std::nullopt : parseQuantity(setting.substr(equals + 1));
    if (!value || name.empty() || series.key.metric.empty() || series.key.machine.empty())
        fail("write it as BENCHMARK:METRIC:MACHINE=VALUE, such as sdxl/unet:latency:mi300=278ms");

    const Golden *golden = goldens.find(series);
    const std::string expected =
        golden && !golden->value.unit.empty() ? golden->value.unit : usualUnitOf(series.key.metric);
    series.unit = value->unit.empty() ? expected : value->unit;
    if (!expected.empty() && series.unit != expected)
        fail(fmt::format("the golden is in {}, and this value is not", expected));
    if (golden && value->unit.empty() && expected != units::count && golden->value.value != 0
        && magnitude(golden->value.value, value->value) > std::log(implausibleFactor))
        fail(fmt::format("a bare number is in {}, and the golden is {}. Give the unit", expected,
                         formatValue(golden->value.value, expected)));
    if (value->value < 0 && isBaseUnit(series.unit))
        fail("this metric cannot be negative");
    if (series.unit == units::count && value->value != std::floor(value->value)
        && series.key.metric == metrics::dispatches)
        fail("dispatches are a whole number");
    if (!golden && value->unit.empty() && expected == units::seconds)
        warnings.add("bare numbers", fmt::format("--set {} has no unit, so it is read as {}.",
                                                 setting, formatValue(value->value, expected)));
    if (!goldens.empty() && std::ranges::none_of(goldens.all(), [&](const Golden *other) {
            return other->key.benchmark == series.key.benchmark;
        }))
        warnings.add("new benchmarks",
                     fmt::format("{} had no golden so far. Is it spelt as in its results?",
                                 series.key.benchmark));
    if (!golden && usualUnitOf(series.key.metric).empty()
        && std::ranges::none_of(goldens.all(), [&](const Golden *other) {
               return other->key.metric == series.key.metric;
           }))
        warnings.add(
            "new metrics",
            fmt::format("No golden had the metric {} so far. Is it spelt as in its results?",
                        series.key.metric));
    series.better = impliedBetter(series.key.metric, series.unit);
    series.kind = impliedKind(series.key.metric, series.unit);
    rules.applyTo(series);
    return {series, value->value, golden};
}

std::vector<Accepted> valuesAt(const Head &head, const AcceptRequest &request,
                               const Goldens &goldens, const Rules &rules, Warnings &warnings)
{
    std::vector<Accepted> values;
    for (const auto &[key, measurement] : head.snapshot) {
        Series series = measurement.series;
        rules.applyTo(series);
        const Golden *golden = goldens.find(series);
        if (!matchesGlob(request.glob, key.benchmark)
            || (!request.only.empty() && !request.only.contains(key))
            || (!golden && series.better == Better::None))
            continue;
        const std::optional<double> value =
            (golden ? *golden : Golden()).valueOf(measurement.samples);
        const bool fitsUnit =
            !golden || golden->value.unit.empty() || golden->value.unit == series.unit;
        if (value && fitsUnit && !measurement.contradictsPin) {
            values.push_back({series, *value, golden});
            continue;
        }
        warnings.add("values that were not accepted",
                     fmt::format("{} of {} on {} was not accepted: {}.", key.metric, key.benchmark,
                                 key.machine,
                                 !value     ? "it has no value"
                                 : fitsUnit ? "it was built with another pin than its commit has"
                                            : "its golden has another kind of unit"));
    }
    if (values.empty())
        throw InputError(fmt::format("{} has no value to accept for a benchmark that matches {}.",
                                     request.revision, request.glob));
    return values;
}

/// Several machines may share a golden, which must then admit the worst of them.
std::vector<Accepted> onePerGolden(const std::vector<Accepted> &values)
{
    std::map<SeriesKey, Accepted> chosen;
    for (const Accepted &value : values) {
        Accepted &kept =
            chosen.try_emplace(value.golden ? value.golden->key : value.series.key, value)
                .first->second;
        if (directionOf(kept.value, value.value, value.series.better) == Direction::Regression)
            kept = value;
    }
    std::vector<Accepted> unique;
    unique.reserve(chosen.size());
    for (const auto &[key, value] : chosen)
        unique.push_back(value);
    return unique;
}

} // namespace

std::string Acceptance::diff() const
{
    std::string text;
    for (const FileEdit &edit : files)
        text += unifiedDiff(edit.file, edit.before, edit.after);
    return text;
}

void Acceptance::write(const std::filesystem::path &root) const
{
    for (const FileEdit &edit : files) {
        if ((std::filesystem::exists(root / edit.file) ? readFile(root / edit.file) : "")
            != edit.before)
            throw InputError(edit.file + ": it has changed in the meantime. Accept again.");
    }
    for (const FileEdit &edit : files)
        writeFile(root / edit.file, edit.after);
}

Acceptance planAcceptance(const Project &project, const AcceptRequest &request, Warnings &warnings,
                          Progress &progress)
{
    const Rules &rules = project.config.rules;
    const Goldens goldens = loadGoldens(project);
    std::vector<Accepted> values;
    if (!request.revision.empty())
        values = valuesAt(
            Sides(project, {}, warnings, progress).head(request.revision, request.mapping, false),
            request, goldens, rules, warnings);
    for (const std::string &setting : request.settings)
        values.push_back(parseSetting(setting, goldens, rules, warnings));
    return editGoldens(project.root, onePerGolden(values), request.reason);
}

} // namespace benchtrail
