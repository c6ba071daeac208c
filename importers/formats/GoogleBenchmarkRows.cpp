#include "importers/formats/GoogleBenchmarkRows.h"

#include "importers/tables/ColumnTitles.h"
#include "model/base/Pattern.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>

namespace benchtrail {
namespace {

Run readBanner(std::string_view banner)
{
    static const Pattern date(R"((?m)^(\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d[-+:\dZ]*)\s*$)");
    // Context that the program adds is printed as "key: value".
    static const Pattern pair(R"(^([A-Za-z_]\w*): (.+?)\s*$)");
    Run run;
    if (const Pattern::Groups found = date.find(banner); !found.empty())
        run.time = parseTime(found[1]);
    if (!contains(banner, "Run on ("))
        return run;
    run.tags["library_build_type"] = contains(banner, "built as DEBUG") ? "debug" : "release";
    run.tags["cpu_scaling_enabled"] = contains(banner, "CPU scaling is enabled") ? "true" : "false";
    for (const std::string_view line : split(banner.substr(banner.find("Run on (")), '\n')) {
        const Pattern::Groups found = pair.find(line);
        if (found.empty())
            continue;
        if (isCommitKey(lowerCase(found[1])))
            run.commit.name = found[2];
        else
            run.tags[found[1]] = found[2];
    }
    return run;
}

struct Aggregate
{
    std::string benchmark;
    RowStatistic statistic = RowStatistic::Measurement;
    bool isBest = true;
    std::string iterations;
};

/// Classifies each row, by its name. In these outputs only the name's suffix marks an aggregate.
std::map<std::string, Aggregate, std::less<>> classifyRows(const InputTable &table, Column name)
{
    std::map<std::string, Aggregate, std::less<>> rows;
    const Column iterations = table.column({"iterations"});
    table.skim(std::numeric_limits<std::size_t>::max(), [&](const CsvRow &cells) {
        const TableRow row(table, cells);
        rows[std::string(row.text(name))].iterations = row.text(iterations);
    });
    std::set<std::string_view> names;
    // BM_reduce_stddev is an ordinary benchmark, unless there is a BM_reduce_mean with the same
    // number of iterations.
    for (const auto &[written, row] : rows) {
        const auto mean = rows.find(written.substr(0, written.rfind('_')) + "_mean");
        if (!written.ends_with("_stddev")
            || (mean != rows.end() && mean->second.iterations == row.iterations))
            names.insert(written);
    }
    std::map<std::string, RowStatistic> best;
    for (auto &[written, row] : rows) {
        std::string_view benchmark = written;
        // A user-defined statistic has an unknown suffix. It is recognised by the _stddev row
        // beside it.
        const std::string stem = written.substr(0, written.rfind('_'));
        row.statistic = takeStatisticSuffix(benchmark, names, false);
        if (row.statistic == RowStatistic::Measurement && stem != written
            && !contains(written.substr(stem.size()), "/") && names.contains(stem + "_stddev")
            && !names.contains(written + "_stddev")
            && row.iterations == rows.at(stem + "_stddev").iterations)
            row.statistic = RowStatistic::Other;
        row.benchmark = benchmark;
        RowStatistic &least = best.try_emplace(row.benchmark, row.statistic).first->second;
        least = std::min(least, row.statistic);
    }
    for (auto &[written, row] : rows)
        row.isBest =
            row.statistic != RowStatistic::Other && row.statistic == best.at(row.benchmark);
    return rows;
}

} // namespace

bool isCommitKey(std::string_view key)
{
    return key == "git_commit_hash" || key == "gitrev" || key == "git_commit" || key == "git_sha"
           || key == "commit";
}

RowStatistic statisticNamed(std::string_view name)
{
    return name == "median" ? RowStatistic::Median
           : name == "mean" ? RowStatistic::Mean
                            : RowStatistic::Other;
}

RowStatistic takeStatisticSuffix(std::string_view &benchmark,
                                 const std::set<std::string_view> &names, bool isAggregate)
{
    const auto cut = benchmark.rfind('_');
    if (cut == std::string_view::npos)
        return RowStatistic::Measurement;
    const std::string_view stem = benchmark.substr(0, cut);
    const std::string_view suffix = benchmark.substr(cut + 1);
    const bool isStatistic =
        suffix == "mean" || suffix == "median" || suffix == "stddev" || suffix == "cv";
    if (suffix != "BigO" && suffix != "RMS"
        && !(isStatistic
             && (isAggregate || names.contains(stem)
                 || names.contains(std::string(stem) + "_stddev"))))
        return RowStatistic::Measurement;
    benchmark = stem;
    return statisticNamed(suffix);
}

ColumnUse useOfCounter(std::string_view key)
{
    const std::string name(key);
    if (key == "bytes_per_second")
        return {Use::Result, metrics::bandwidth, {units::bytesPerSecond}};
    if (key == "items_per_second")
        return {Use::Result, metrics::throughput, {units::perSecond}};
    if (key == "max_bytes_used" || key == "total_allocated_bytes" || key == "net_heap_growth")
        return {Use::Result, name, {units::bytes}};
    if (key == "allocs_per_iter")
        return {Use::Result, name, {units::count}, Better::Lower};
    // A counter has no unit, and one named "size" is more likely an input than a result. So a
    // counter that is named like a standard metric gets a suffix.
    const bool hasReservedName = key != metrics::dispatches && metricRank(key) != metricRank("");
    return {Use::Result, hasReservedName ? name + "_counter" : name};
}

std::vector<Run> readGoogleBenchmarkTable(const ResultFile &file, InputTable table,
                                          Warnings &warnings)
{
    using namespace uses;
    const TableHeader &header = table.header();
    // While a GPU works, CPU time measures how the host waits: it is plotted, but not judged.
    TableLayout layout = declaredLayout(
        table,
        {{"name", Use::Name},
         {"iterations", Use::Unused},
         {"real_time", result(metrics::latency, "s")},
         {"cpu_time", result("cpu_time", "s", Better::None)},
         {"time_unit", Use::Unused},
         {"bytes_per_second", useOfCounter("bytes_per_second")},
         {"items_per_second", useOfCounter("items_per_second")},
         {"dispatches", useOfCounter("dispatches")},
         {"label", output()},
         {"error_occurred", Use::Unused},
         {"error_message", output(tags::message)}},
        [&](std::size_t column) {
            return header.title(column).empty()
                       ? ColumnUse()
                       : placingUseOf(header, column).value_or(useOfCounter(header.title(column)));
        });
    layout.run = readBanner(std::string_view(file.text).substr(0, header.row.offset));
    layout.hasRunForEachDate = true;
    const Column name = table.column({"name"});
    const Column realTime = table.column({"realtime"});
    const Column cpuTime = table.column({"cputime"});
    const Column timeUnit = table.column({"timeunit"});
    const Column error = table.column({"erroroccurred"});
    layout.required = {timeUnit};
    const auto aggregates = classifyRows(table, name);
    layout.adjust = [&](const TableRow &row, RowReading &reading) {
        const auto aggregate = aggregates.find(row.text(name));
        reading.isLeftOut = aggregate == aggregates.end() || !aggregate->second.isBest;
        if (reading.isLeftOut)
            return;
        reading.family = aggregate->second.benchmark;
        if (const RowStatistic statistic = aggregate->second.statistic;
            statistic != RowStatistic::Measurement)
            reading.outputs["statistic"] = statistic == RowStatistic::Median ? "median" : "mean";
        if (const std::string ended = lowerCase(row.text(error));
            ended == "true" || (ended == "false" && row.text(realTime).empty())) {
            reading.status = ended == "true" ? Status::Failed : Status::Skipped;
            std::erase_if(reading.results,
                          [&](const RowResult &one) { return one.column != realTime; });
            return;
        }
        const Unit unit = parseUnit(row.text(timeUnit));
        if (unit.base != units::seconds && !row.text(realTime).empty())
            row.fail(fmt::format("\"{}\" is no unit of time", unit.base));
        for (RowResult &one : reading.results) {
            if (one.column == realTime || one.column == cpuTime)
                one.use.unit = unit;
        }
    };
    return readTable(file, table, std::move(layout), warnings);
}

} // namespace benchtrail
