#include "importers/Format.h"

#include "importers/published/Published.h"
#include "model/Error.h"
#include "model/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace benchtrail {

extern const Format googleBenchmarkFormat;
extern const Format ireeSharktankFormat;
extern const Format ireeTorchModelsFormat;
extern const Format ireeCompileStatisticsFormat;
extern const Format githubActionBenchmarkFormat;
extern const Format syclJsonFormat;
extern const Format plainCsvFormat;

namespace {

constexpr std::array formats = {&publishedRunFormat,
                                &googleBenchmarkFormat,
                                &ireeSharktankFormat,
                                &ireeTorchModelsFormat,
                                &ireeCompileStatisticsFormat,
                                &githubActionBenchmarkFormat,
                                &syclJsonFormat,
                                &plainCsvFormat};

/// Broken JSON cannot be recognised, but a stray brace in a log or a page should not be reported.
bool wasMeantAsJson(const ResultFile &file)
{
    const std::string_view start = trimmed(file.text);
    return lowerCase(file.name).ends_with(".json") || start.starts_with('{')
           || start.starts_with("\"{") || start.starts_with("window.BENCHMARK_DATA")
           || contains(start, "\"benchmarks\": [");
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

const Format *recogniseFormat(const ResultFile &file)
{
    for (const Format *format : formats) {
        if (format->recognises(file))
            return format;
    }
    if (!file.jsonFault().empty() && wasMeantAsJson(file))
        throw InputError(file.jsonFault());
    if (trimmed(file.text).empty() && wasMeantAsJson(file))
        file.fail(0, "the file is empty; did the run that should have written it crash?");
    return nullptr;
}

} // namespace benchtrail
