// Google Benchmark's JSON, which iree-benchmark-module writes too.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace benchtrail {
namespace {

constexpr std::array<std::string_view, 9> bookkeepingKeys = {
    "family_index",  "per_family_instance_index",
    "repetitions",   "repetition_index",
    "threads",       "iterations",
    "real_time",     "cpu_time",
    "error_occurred"};

/// What a row can stand for, best first. A benchmark takes only its best kind of row.
enum class Statistic { Measurement, Median, Mean, Other };

struct BenchmarkRow
{
    Json json;
    std::string benchmark;
    Statistic statistic = Statistic::Measurement;
};

Statistic statisticNamed(std::string_view name)
{
    return name == "median" ? Statistic::Median
           : name == "mean" ? Statistic::Mean
                            : Statistic::Other;
}

/// Files from before 2019 mark aggregates only by a suffix, and a measurement may have one too.
void classifyBySuffix(BenchmarkRow &row, const std::set<std::string_view> &names, bool isAggregate)
{
    const auto cut = row.benchmark.rfind('_');
    if (cut == std::string::npos)
        return;
    const std::string stem = row.benchmark.substr(0, cut);
    const std::string suffix = row.benchmark.substr(cut + 1);
    const bool isStatistic =
        suffix == "mean" || suffix == "median" || suffix == "stddev" || suffix == "cv";
    if (suffix == "BigO" || suffix == "RMS"
        || (isStatistic
            && (isAggregate || names.contains(stem) || names.contains(stem + "_stddev")))) {
        row.benchmark = stem;
        row.statistic = statisticNamed(suffix);
    }
}

BenchmarkRow classify(const Json &json, const std::set<std::string_view> &names)
{
    BenchmarkRow row{json, json.textOf("run_name")};
    const std::string type = json.textOf("run_type");
    const std::string aggregate = json.textOf("aggregate_name");
    if (row.benchmark.empty()) {
        row.benchmark = json.at("name").text();
        if (type != "iteration")
            classifyBySuffix(row, names, type == "aggregate");
    }
    if (!aggregate.empty())
        row.statistic = statisticNamed(aggregate);
    return row;
}

std::vector<BenchmarkRow> classifyRows(const Json &list, Warnings &warnings)
{
    std::set<std::string_view> names;
    for (const Json row : list.items()) {
        if (!row.find("run_name"))
            names.insert(row.at("name").text());
    }
    std::vector<BenchmarkRow> rows;
    std::unordered_map<std::string, std::vector<double>> familiesByName;
    for (const Json json : list.items()) {
        BenchmarkRow row = classify(json, names);
        const std::optional<Json> family = json.find("family_index");
        if (family && row.statistic != Statistic::Other) {
            std::vector<double> &families = familiesByName[row.benchmark];
            const auto ordinal = static_cast<std::size_t>(
                std::ranges::find(families, family->number()) - families.begin());
            if (ordinal == families.size()) {
                families.push_back(family->number());
                if (ordinal > 0) {
                    warnings.add("benchmarks that share a name",
                                 json.describe(fmt::format("another benchmark is also named {0}; "
                                                           "this one is stored as \"{0} ({1})\"",
                                                           row.benchmark, ordinal + 1)));
                }
            }
            if (ordinal > 0)
                row.benchmark += fmt::format(" ({})", ordinal + 1);
        }
        rows.push_back(std::move(row));
    }
    return rows;
}

void addCounter(ResultList &results, const std::string &benchmark, const Json &counter)
{
    const std::string_view key = counter.key();
    if (key == "bytes_per_second")
        results.add(benchmark, metrics::bandwidth, {units::bytesPerSecond}, counter.number());
    else if (key == "items_per_second")
        results.add(benchmark, metrics::throughput, {units::perSecond}, counter.number());
    else if (key == "max_bytes_used" || key == "total_allocated_bytes" || key == "net_heap_growth")
        results.add(benchmark, key, {units::bytes}, counter.number());
    else if (key == "allocs_per_iter")
        results.add(benchmark, key, {units::count}, counter.number()).better = Better::Lower;
    else if (key == metrics::dispatches)
        results.add(benchmark, key, {}, counter.number());
    else {
        // A counter has no unit, and one named "size" is more likely an input than an outcome.
        const bool isTaken = metricRank(key) != metricRank("");
        const std::string metric = isTaken ? fmt::format("{}_counter", key) : std::string(key);
        results.add(benchmark, metric, {}, counter.number());
    }
}

void addRow(ResultList &results, const BenchmarkRow &row)
{
    const Json &json = row.json;
    const bool hasFailed = json.flagOf("error_occurred").value_or(false);
    if (hasFailed || json.flagOf("skipped").value_or(false)) {
        results
            .add(row.benchmark, metrics::latency, {units::seconds},
                 hasFailed ? Status::Failed : Status::Skipped)
            .tags[tags::message] = json.textOf(hasFailed ? "error_message" : "skip_message");
        return;
    }
    if (!json.find("real_time")
        && !json.find("iterations")) // --benchmark_list_tests writes names only
        return;

    const Unit unit = parseUnit(json.at("time_unit").text());
    if (unit.base != units::seconds)
        json.at("time_unit").fail(fmt::format("\"{}\" is no unit of time", unit.base));
    Result &latency =
        results.add(row.benchmark, metrics::latency, unit, json.at("real_time").number());
    if (const std::string label = json.textOf("label"); !label.empty())
        latency.tags["label"] = label;
    if (row.statistic != Statistic::Measurement)
        latency.tags["statistic"] = row.statistic == Statistic::Median ? "median" : "mean";
    // While a GPU works, CPU time measures how the host waits: it is plotted, but not judged.
    if (const std::optional<Json> cpuTime = json.find("cpu_time"))
        results.add(row.benchmark, "cpu_time", unit, cpuTime->number()).better = Better::None;

    for (const Json member : json.members()) {
        if (member.is(JsonType::Number)
            && std::ranges::find(bookkeepingKeys, member.key()) == bookkeepingKeys.end())
            addCounter(results, row.benchmark, member);
    }
}

void readContext(const Json &context, Run &run)
{
    for (const Json member : context.members()) {
        if (!member.is(JsonType::String))
            continue;
        const std::string key = lowerCase(member.key());
        if (key == "date")
            run.time = member.time();
        else if (key == "git_commit_hash" || key == "gitrev" || key == "git_commit"
                 || key == "git_sha" || key == "commit")
            run.commit.name = member.text();
        else
            run.tags[key == "host_name" ? tags::host : std::string(member.key())] = member.text();
    }
}

bool recognises(const ResultFile &file)
{
    const std::optional<Json> root = file.json();
    if (!root || !root->has("benchmarks", JsonType::Array))
        return false;
    const std::vector<Json> rows = root->at("benchmarks").toVector();
    return root->has("context", JsonType::Object)
           || (!rows.empty() && rows.front().find("real_time"));
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    const Json root = file.requireJson();
    std::vector<Run> runs(1);
    if (const std::optional<Json> context = root.find("context"))
        readContext(*context, runs[0]);

    const std::vector<BenchmarkRow> rows = classifyRows(root.at("benchmarks"), warnings);
    std::unordered_map<std::string_view, Statistic> best;
    for (const BenchmarkRow &row : rows) {
        Statistic &statistic = best.try_emplace(row.benchmark, row.statistic).first->second;
        statistic = std::min(statistic, row.statistic);
    }
    ResultList results;
    for (const BenchmarkRow &row : rows) {
        if (row.statistic != Statistic::Other && row.statistic == best[row.benchmark])
            addRow(results, row);
    }
    runs[0].results = results.take();
    if (runs[0].results.empty())
        runs.clear();
    return runs;
}

} // namespace

extern const Format googleBenchmarkFormat = {"google-benchmark", recognises, read};

} // namespace benchtrail
