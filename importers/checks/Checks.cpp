#include "importers/checks/Checks.h"

#include "model/Units.h"

#include <fmt/format.h>

#include <cmath>

namespace benchtrail {
namespace {

/// A result left with no sample has failed, unless it is a number that nothing judges.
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

void checkValuesAreFinite(Run &run, Warnings &warnings)
{
    dropSamples(run, "not finite", warnings,
                [](const Result &, double value) { return !std::isfinite(value); });
}

/// Harnesses write -1 for a time or a rate that they could not measure.
void checkTimesAndRatesAreNotNegative(Run &run, Warnings &warnings)
{
    dropSamples(run, "negative", warnings, [](const Result &result, double value) {
        return value < 0 && (result.unit == units::seconds || isRate(result.unit));
    });
}

} // namespace

void checkRun(Run &run, Warnings &warnings)
{
    for (const auto check : {checkValuesAreFinite, checkTimesAndRatesAreNotNegative})
        check(run, warnings);
}

} // namespace benchtrail
