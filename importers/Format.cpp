#include "importers/Format.h"

#include "importers/published/Published.h"
#include "model/base/Error.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace benchtrail {

extern const Format ireeGcpResultsFormat;
extern const Format ireeGcpCompilationFormat;
extern const Format nvbenchFormat;
extern const Format pytestBenchmarkFormat;
extern const Format googleBenchmarkFormat;
extern const Format ireeSharktankFormat;
extern const Format ireeTorchModelsFormat;
extern const Format ireeCompileStatisticsFormat;
extern const Format ireeAmdAieFormat;
extern const Format githubActionBenchmarkFormat;
extern const Format syclJsonFormat;
extern const Format flyDslHistoryFormat;
extern const Format asvFormat;
extern const Format hyperfineFormat;
extern const Format lntFormat;
extern const Format llamaBenchFormat;
extern const Format primbenchFormat;
extern const Format vllmFormat;
extern const Format pytorchV3Format;
extern const Format bencherFormat;
extern const Format githubActionCustomFormat;
extern const Format jsonLinesFormat;
extern const Format syclCsvFormat;
extern const Format flyDslCsvFormat;
extern const Format flyDslAllReduceFormat;
extern const Format tensileCsvFormat;
extern const Format rocprofStatsFormat;
extern const Format rocprofTraceFormat;
extern const Format blasBenchFormat;
extern const Format migraphxPerfFormat;
extern const Format googleBenchmarkCsvFormat;
extern const Format googleBenchmarkConsoleFormat;
extern const Format ireeKernelBenchmarkFormat;
extern const Format jmhCsvFormat;
extern const Format ligerFormat;
extern const Format aiterTunedFormat;
extern const Format aiterSummaryFormat;
extern const Format inductorCsvFormat;
extern const Format ncclTestsFormat;
extern const Format tritonBenchFormat;
extern const Format plainCsvFormat;
extern const Format wideCsvFormat;
extern const Format tritonPerfReportFormat;
extern const Format sweepCsvFormat;

namespace {

/// A file is read by the first format that recognises it, so specific formats come before general
/// ones.
constexpr std::array formats = {&publishedRunFormat,
                                &ireeGcpResultsFormat,
                                &ireeGcpCompilationFormat,
                                &nvbenchFormat,
                                &pytestBenchmarkFormat,
                                &googleBenchmarkFormat,
                                &ireeSharktankFormat,
                                &ireeTorchModelsFormat,
                                &ireeCompileStatisticsFormat,
                                &ireeAmdAieFormat,
                                &githubActionBenchmarkFormat,
                                &syclJsonFormat,
                                &flyDslHistoryFormat,
                                &asvFormat,
                                &hyperfineFormat,
                                &lntFormat,
                                &llamaBenchFormat,
                                &primbenchFormat,
                                &vllmFormat,
                                &pytorchV3Format,
                                &bencherFormat,
                                &githubActionCustomFormat,
                                &jsonLinesFormat,
                                &syclCsvFormat,
                                &flyDslCsvFormat,
                                &flyDslAllReduceFormat,
                                &tensileCsvFormat,
                                &rocprofStatsFormat,
                                &rocprofTraceFormat,
                                &blasBenchFormat,
                                &migraphxPerfFormat,
                                &googleBenchmarkCsvFormat,
                                &googleBenchmarkConsoleFormat,
                                &ireeKernelBenchmarkFormat,
                                &jmhCsvFormat,
                                &ligerFormat,
                                &aiterTunedFormat,
                                &aiterSummaryFormat,
                                &inductorCsvFormat,
                                &ncclTestsFormat,
                                &tritonBenchFormat,
                                &plainCsvFormat,
                                &wideCsvFormat,
                                &tritonPerfReportFormat,
                                &sweepCsvFormat};

/// No format recognises broken JSON, so this decides whether to report the parse error. A stray
/// brace in a log or a web page should not be reported.
bool wasMeantAsJson(const ResultFile &file)
{
    const std::string_view start = trimmed(file.text);
    return lowerCase(file.path).ends_with(".json") || lowerCase(file.path).ends_with(".jsonl")
           || start.starts_with('{') || start.starts_with("\"{")
           || start.starts_with("window.BENCHMARK_DATA") || contains(start, "\"benchmarks\": [");
}

} // namespace

const Format &formatNamed(std::string_view name)
{
    const auto found = std::ranges::find(formats, name, &Format::name);
    if (found == formats.end())
        throw InputError(
            fmt::format("There is no format \"{}\". The formats are: {}.", name, formatNames()));
    return **found;
}

std::string formatNames()
{
    std::vector<std::string> names;
    names.reserve(formats.size());
    for (const Format *format : formats)
        names.emplace_back(format->name);
    return joined(names, ", ");
}

std::vector<std::string> tableFormatNames()
{
    std::vector<std::string> names;
    for (const Format *format : formats) {
        if (format->kind == FormatKind::Table)
            names.emplace_back(format->name);
    }
    return names;
}

const Format *recogniseFormat(const ResultFile &file)
{
    for (const Format *format : formats) {
        if (format->recognises(file))
            return format;
    }
    if (file.text.starts_with("version https://git-lfs") && wasMeantAsJson(file))
        file.fail(
            0,
            "this is a Git LFS pointer. Run `git lfs pull` in a checkout, and import that folder");
    if (!file.jsonFault().empty() && wasMeantAsJson(file))
        throw InputError(file.jsonFault());
    if (trimmed(file.text).empty() && wasMeantAsJson(file))
        file.fail(0, "the file is empty; did the run that should have written it crash?");
    return nullptr;
}

} // namespace benchtrail
