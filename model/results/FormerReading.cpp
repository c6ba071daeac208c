#include "model/results/FormerReading.h"

#include "model/base/Pattern.h"
#include "model/base/Text.h"

#include <filesystem>

namespace benchtrail {
namespace {

bool hasCorrectedNames(std::string_view format)
{
    return isGeneralTableFormat(format) || format == "blas-bench" || format == "asv";
}

/// Whether the first release did not know the unit, and so stored it unconverted: a time per item,
/// or a frequency.
bool wasUnknown(const std::string &unit)
{
    const std::string base = parseUnit(unit).base;
    return base != unit && (base == units::seconds || base == units::perSecond);
}

/// Recovers the unit of a result that was stored without one. The unit is known for Inductor's
/// metrics; otherwise it is taken out of the brackets of a column title.
std::string takeMissingUnit(Result &result)
{
    static const Pattern bracketed(R"(^(.+?)\s*[(\[]([^(\[]+)[)\]]$)");
    if (result.metric == "abs_latency")
        return "ms";
    if (result.metric == "compilation_latency")
        return units::seconds;
    if (result.metric == "eager_peak_mem" || result.metric == "dynamo_peak_mem")
        return "GB";
    std::string &title = result.metric == metricOfUnit("") ? result.benchmark : result.metric;
    const Pattern::Groups parts = bracketed.find(title);
    if (parts.empty() || !wasUnknown(parts[2]))
        return {};
    title = parts[1];
    return parts[2];
}

} // namespace

void correctFormerRun(Run &run)
{
    const std::string &format = run.origin.format;
    run.isFormerReading = hasCorrectedNames(format) || format == "csv" || format == "nvbench"
                          || format == "hyperfine";
    if (format == "github-action-benchmark" && run.tags.contains("suite"))
        run.variant = {VariantKind::Suite, run.tags.at("suite")};
    if (format == "iree-sharktank")
        run.variant = {VariantKind::IreeSuite, ireeSuites::sharktank};
    if (format == "iree-torch-models")
        run.variant = {VariantKind::IreeSuite, ireeSuites::torchModels};
    if (format != "asv" || !run.tags.contains("environment"))
        return;

    const std::string &stated = run.tags.at("environment"); // MACHINE/ENVIRONMENT
    const AsvPath path = parseAsvPath(run.origin.path, run.commit.name);
    run.variant = {VariantKind::Environment,
                   stated.ends_with('/') ? path.environment : stated.substr(stated.find('/') + 1)};
    if (run.machine == defaultMachine && !path.machine.empty())
        run.machine = path.machine;
}

Unit correctFormerResult(Result &result, std::string_view format)
{
    if (hasCorrectedNames(format))
        result.nameFit = NameFit::Former;
    // The first release found "used" in "fused" and "fault" in "default", and took such counts for
    // noisy.
    if (const std::string metric = lowerCase(result.metric);
        contains(metric, "fused") || contains(metric, "default"))
        result.kind = impliedKind(result.metric, result.unit);

    const std::string written = result.unit.empty() && isGeneralTableFormat(format)
                                    ? takeMissingUnit(result)
                                : wasUnknown(result.unit) ? result.unit
                                                          : "";
    if (written.empty())
        return {result.unit};
    Unit unit = parseUnit(written);
    for (double &value : result.samples.values)
        value = unit.toBase(value);
    result.unit = unit.base;
    result.better = impliedBetter(result.metric, unit.base);
    result.nameFit = NameFit::Former;
    return unit;
}

bool isGeneralTableFormat(std::string_view format)
{
    return format == "wide-csv" || format == "json-lines";
}

std::string presentMetric(const std::string &metric, const std::string &unit)
{
    const std::string key = keyOf(metric);
    return key == "mean" || key == "abslatency" || key == "score" || key == "value"
               ? metricOfUnit(unit)
               : metric;
}

std::string withoutAddresses(std::string_view name)
{
    constexpr std::string_view marker = " at 0x";
    std::string plain(name);
    for (std::size_t at = plain.find(marker); at != std::string::npos;
         at = plain.find(marker, at + 1)) {
        const std::size_t end =
            plain.find_first_not_of("0123456789abcdefABCDEF", at + marker.size());
        if (end != std::string::npos && plain[end] == '>')
            plain.erase(at, end - at);
    }
    return plain;
}

AsvPath parseAsvPath(const std::string &path, std::string_view commit)
{
    const std::filesystem::path file(path);
    const std::string stem = file.stem().string();
    const std::size_t dash = stem.find('-');
    if (dash == 0 || !commit.starts_with(stem.substr(0, dash)))
        return {};
    return {file.parent_path().filename().string(),
            dash == std::string::npos ? "" : stem.substr(dash + 1)};
}

} // namespace benchtrail
