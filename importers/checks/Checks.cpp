#include "importers/checks/Checks.h"

#include "model/base/Error.h"
#include "model/base/Text.h"
#include "model/results/SkippedChecks.h"
#include "model/results/Units.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

namespace benchtrail {
namespace {

/// Removes the faulty samples. A result that loses all its samples is marked as failed, or is
/// removed if it has no better direction and so is never judged.
template <typename Predicate>
void dropSamples(Run &run, const std::string &fault, Warnings &warnings, const Predicate &isFaulty)
{
    for (Result &result : run.results) {
        if (std::erase_if(result.samples.values,
                          [&](double value) { return isFaulty(result, value); })
            == 0)
            continue;
        if (result.samples.values.empty() && result.better != Better::None) {
            result.samples.status = Status::Failed;
            result.tags[tags::message] = "the value is " + fault;
        }
        warnings.add(fmt::format("values that are {}", fault),
                     fmt::format("{}: {} of {} is {}; that value is left out", run.origin.name(),
                                 result.metric, result.benchmark, fault));
    }
    std::erase_if(run.results, [](const Result &result) {
        return result.samples.status == Status::Ok && result.samples.values.empty();
    });
}

bool isFinite(double value)
{
    return std::isfinite(value);
}

void checkValuesAreFinite(Run &run, Warnings &warnings)
{
    dropSamples(run, "not finite", warnings,
                [](const Result &, double value) { return !isFinite(value); });
}

/// Harnesses write -1 for a time or a rate that they could not measure.
void checkTimesAndRatesAreNotNegative(Run &run, Warnings &warnings)
{
    dropSamples(run, "negative", warnings, [](const Result &result, double value) {
        return value < 0 && (result.unit == units::seconds || isRate(result.unit));
    });
}

void flag(const Run &run, Result &result, const std::string &doubt, Warnings &warnings)
{
    result.tags[tags::flag] = doubt;
    warnings.add("flagged values",
                 fmt::format("{}: {} of {} is kept, but flagged: {}", run.origin.name(),
                             result.metric, result.benchmark, doubt));
}

/// Harnesses write 0 for what did not run, or ran within one tick of their clock.
void checkLatenciesAreNotZero(Run &run, Warnings &warnings)
{
    for (Result &result : run.results) {
        if (std::ranges::count(result.samples.values, 0.0) > 0 && result.metric == metrics::latency)
            flag(run, result, "it took no time at all", warnings);
    }
}

void checkUnitsSuitTheirMetrics(Run &run, Warnings &warnings)
{
    for (Result &result : run.results) {
        const std::string_view metric = result.metric;
        const std::string_view unit = result.unit;
        const bool isAtOdds =
            metric == metrics::latency ? unit != units::seconds
            : metric == metrics::size  ? unit == units::seconds || isRate(unit)
            : metric == metrics::dispatches
                ? unit != units::count
                : (metric == metrics::throughput || metric == metrics::bandwidth) && !isRate(unit);
        if (isAtOdds && isBaseUnit(unit))
            flag(run, result, fmt::format("{} is no unit of {}", unit, metric), warnings);
    }
}

bool isTimed(const Result &result)
{
    return !result.samples.values.empty() && (result.unit == units::seconds || isRate(result.unit));
}

/// Whether all the run's times and rates are zero. It takes at least two, since a single zero may
/// be a rounded value.
bool hasCrashed(const Run &run)
{
    std::size_t zeroCount = 0;
    for (const Result &result : run.results) {
        if (!isTimed(result))
            continue;
        if (std::ranges::any_of(result.samples.values, [](double value) { return value != 0; }))
            return false;
        ++zeroCount;
    }
    return zeroCount > 1;
}

struct Check
{
    std::string_view name;
    /// Null for a check that needs the database, and so runs when the run is stored.
    void (*function)(Run &, Warnings &);
};

constexpr std::array<Check, 5> allChecks = {{{checks::finite, checkValuesAreFinite},
                                             {checks::negative, checkTimesAndRatesAreNotNegative},
                                             {checks::zeroTime, checkLatenciesAreNotZero},
                                             {checks::unit, checkUnitsSuitTheirMetrics},
                                             {checks::pin, nullptr}}};

} // namespace

void checkRun(Run &run, Warnings &warnings)
{
    // The database and the reports cannot hold NaN or infinity, so such values are dropped,
    // silently, even when the check is skipped.
    if (wasSkipped(checks::finite, run.tags)) {
        std::erase_if(run.results, [](const Result &result) {
            return result.samples.status == Status::Ok
                   && std::ranges::none_of(result.samples.values, isFinite);
        });
        for (Result &result : run.results)
            std::erase_if(result.samples.values, std::not_fn(isFinite));
    }
    for (const Check &check : allChecks) {
        if (check.function && !wasSkipped(check.name, run.tags))
            check.function(run, warnings);
    }
}

void checkOutcomes(Run &run, Warnings &warnings)
{
    const auto fail = [](Result &result, const std::string &message) {
        result.samples.status = Status::Failed;
        result.samples.values.clear();
        result.tags.erase(tags::flag);
        result.tags[tags::message] = message;
    };
    for (Result &result : run.results) {
        // When most attempts fail, those that survive are often the short ones. Retries are exempt,
        // since only the last one counts.
        const Samples &samples = result.samples;
        if (samples.failureCount > samples.values.size() && !samples.values.empty()
            && !samples.lastRetry)
            fail(result, fmt::format("{} of {} attempts failed", samples.failureCount,
                                     samples.failureCount + samples.values.size()));
    }
    if (wasSkipped(checks::zeroTime, run.tags) || !hasCrashed(run))
        return;
    for (Result &result : run.results) {
        if (isTimed(result))
            fail(result, "every time and rate of its run is zero");
    }
    warnings.add("runs that crashed",
                 run.origin.name() + ": every time and rate is zero, so they count as failed.");
}

std::string checkNames()
{
    std::vector<std::string> names;
    names.reserve(allChecks.size());
    for (const Check &check : allChecks)
        names.emplace_back(check.name);
    return joined(names, ", ");
}

std::string listOfChecks(const std::vector<std::string> &names)
{
    for (const std::string &name : names) {
        if (std::ranges::count(allChecks, name, &Check::name) == 0)
            throw InputError(
                fmt::format("--skip-check {}: there is no such check. The checks are: {}.", name,
                            checkNames()));
    }
    return joinedChecks(joined(names, ","), "");
}

} // namespace benchtrail
