#include "app/workflows/comparing/Accept.h"

#include "app/workflows/comparing/GoldenEdits.h"
#include "app/workflows/comparing/Sides.h"
#include "importers/git/Diff.h"
#include "importers/goldens/GoldenFiles.h"
#include "model/base/Files.h"
#include "model/base/FolderLock.h"
#include "model/base/Spelling.h"
#include "model/base/StagedFile.h"
#include "model/base/Text.h"
#include "model/results/Direction.h"
#include "model/results/Numbers.h"
#include "model/results/SpellingHint.h"
#include "model/statistics/Change.h"
#include "model/verdicts/GoldenVerdicts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>

namespace benchtrail {
namespace fs = std::filesystem;
namespace {

/// A value without a unit is read in base units. If it differs from its golden by more than this
/// factor, the user probably meant another unit.
constexpr double implausibleFactor = 100;

/// Removes the part after the last colon from `text`, and returns it. A colon that is preceded by a
/// backslash belongs to the part.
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

/// The benchmarks and metrics that already have goldens, used to warn of typos in --set.
struct KnownNames
{
    explicit KnownNames(const Goldens &goldens)
    {
        for (const Golden *golden : goldens.all()) {
            benchmarks.insert(golden->key.benchmark);
            metrics.insert(golden->key.metric);
        }
    }

    std::set<std::string_view> benchmarks;
    std::set<std::string_view> metrics;
};

/// Reads a name such as "torch_models/sdxl/clip" as the benchmark sdxl/clip in the IREE suite
/// torch_models, if that suite has such a golden.
void takeSuitePrefix(Series &series, const Goldens &goldens)
{
    const std::string &name = series.key.benchmark;
    Series inSuite = series;
    inSuite.variant = {VariantKind::IreeSuite, name.substr(0, name.find('/'))};
    inSuite.key.benchmark = name.substr(name.find('/') + 1);
    if (const Golden *golden = goldens.find(inSuite);
        golden && golden->suite == inSuite.variant.name && goldens.find(series) == golden)
        series = std::move(inSuite);
}

Accepted parseSetting(const std::string &setting, const Goldens &goldens, const KnownNames &known,
                      const Rules &rules, Warnings &warnings)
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

    takeSuitePrefix(series, goldens);
    const Golden *golden = goldens.find(series);
    for (const Golden *other : goldens.covering(series)) {
        if (!golden->suite.empty() && !other->suite.empty() && other->suite != golden->suite
            && other->key.machine == golden->key.machine)
            fail(fmt::format("two of IREE's suites have this golden. Call it {} or {}",
                             goldens.nameOf(*golden).benchmark, goldens.nameOf(*other).benchmark));
    }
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
    if (!goldens.empty() && !known.benchmarks.contains(series.key.benchmark))
        warnings.add("new benchmarks",
                     fmt::format("{} had no golden so far. Is it spelt as in its results?{}",
                                 series.key.benchmark,
                                 didYouMean(series.key.benchmark,
                                            std::vector<std::string>(known.benchmarks.begin(),
                                                                     known.benchmarks.end()))));
    if (!golden && usualUnitOf(series.key.metric).empty()
        && !known.metrics.contains(series.key.metric))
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
    std::vector<Series> all;
    for (const auto &[key, measurement] : head.snapshot) {
        Series series = all.emplace_back(measurement.series);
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
            if (!golden)
                series.key = nameOfNewGolden(series, goldens);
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
        throw InputError(fmt::format("{} has no value to accept for a benchmark that matches {}.{} "
                                     "`benchtrail series` lists them all.",
                                     request.revision, request.glob,
                                     spellingHint(all, request.glob)));
    return values;
}

/// Keeps one value for each golden. Where several machines share a golden, the worst value is kept,
/// so that all of them pass.
std::vector<Accepted> onePerGolden(const std::vector<Accepted> &values)
{
    std::map<std::pair<SeriesKey, std::string>, Accepted> chosen;
    for (const Accepted &value : values) {
        const auto name = value.golden ? std::pair(value.golden->key, value.golden->suite)
                                       : std::pair(value.series.key, std::string());
        Accepted &kept = chosen.try_emplace(name, value).first->second;
        if (directionOf(kept.value, value.value, value.series.better) == Direction::Regression)
            kept = value;
    }
    std::vector<Accepted> unique;
    unique.reserve(chosen.size());
    for (const auto &[key, value] : chosen)
        unique.push_back(value);
    return unique;
}

/// Reads the revision's results. This can be slow, so callers do it before they take the lock.
std::optional<Head> headOf(const Project &project, const AcceptRequest &request, Warnings &warnings,
                           Progress &progress)
{
    if (request.revision.empty())
        return std::nullopt;
    return Sides(project, {}, warnings, progress).head(request.revision, request.mapping, false);
}

/// The caller must hold the lock on the project's root, because the golden files are read and then
/// edited by byte offset.
Acceptance plan(const Project &project, const AcceptRequest &request,
                const std::optional<Head> &head, Warnings &warnings)
{
    const Rules &rules = project.config.rules;
    const Goldens goldens = loadGoldens(project);
    std::vector<Accepted> values;
    if (head)
        values = valuesAt(*head, request, goldens, rules, warnings);
    const KnownNames known(goldens);
    for (const std::string &setting : request.settings)
        values.push_back(parseSetting(setting, goldens, known, rules, warnings));
    return editGoldens(project.root, onePerGolden(values), request.reason);
}

/// The caller must hold the lock on `root`.
void replaceFiles(const fs::path &root, const std::vector<FileEdit> &edits, Progress &progress)
{
    // Another project may share these files and lock a different root, so lock the files' own
    // folders too.
    std::set<fs::path> folders;
    for (const FileEdit &edit : edits)
        folders.insert(realFolderOf(root / edit.file));
    folders.erase(fs::weakly_canonical(fs::absolute(root)));
    std::deque<FolderLock> locks;
    for (const fs::path &folder : folders)
        locks.emplace_back(folder, progress);

    std::vector<StagedFile> staged;
    for (const FileEdit &edit : edits) {
        const fs::path file = root / edit.file;
        if ((fs::exists(file) ? readFile(file) : "") != edit.before)
            throw InputError(edit.file + ": it has changed since it was read. Accept again.");
        staged.emplace_back(file, edit.after);
    }
    for (StagedFile &file : staged)
        file.commit();
}

} // namespace

std::string Acceptance::diff() const
{
    std::string text;
    for (const FileEdit &edit : files)
        text += unifiedDiff(edit.file, edit.before, edit.after);
    return text;
}

void Acceptance::write(const fs::path &root) const
{
    Progress progress;
    const FolderLock lock(root, progress);
    replaceFiles(root, files, progress);
}

Acceptance planAcceptance(const Project &project, const AcceptRequest &request, Warnings &warnings,
                          Progress &progress)
{
    const std::optional<Head> head = headOf(project, request, warnings, progress);
    const FolderLock lock(project.root, progress);
    return plan(project, request, head, warnings);
}

Acceptance acceptGoldens(const Project &project, const AcceptRequest &request, Warnings &warnings,
                         Progress &progress)
{
    const std::optional<Head> head = headOf(project, request, warnings, progress);
    const FolderLock lock(project.root, progress);
    Acceptance acceptance = plan(project, request, head, warnings);
    replaceFiles(project.root, acceptance.files, progress);
    return acceptance;
}

} // namespace benchtrail
