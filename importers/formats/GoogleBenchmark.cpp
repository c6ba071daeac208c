// Google Benchmark's JSON, which iree-benchmark-module writes too.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "importers/formats/GoogleBenchmarkRows.h"
#include "importers/text/JsonTags.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <memory_resource>
#include <set>
#include <unordered_map>

namespace benchtrail {
namespace {

/// The members of a row, found in one pass over it.
struct Row
{
    explicit Row(const Json &row);

    Json json;
    std::optional<Json> runName;
    std::optional<Json> runType;
    std::optional<Json> aggregateName;
    std::optional<Json> family;
    std::optional<Json> realTime;
    std::optional<Json> cpuTime;
    std::optional<Json> timeUnit;
    std::optional<Json> label;
    bool hasIterations = false;
    bool hasStatus = false;
    std::size_t counterCount = 0;

    std::string_view benchmark;
    RowStatistic statistic = RowStatistic::Measurement;
    /// Points to the most preferred statistic among all the rows of this benchmark.
    const RowStatistic *best = nullptr;
};

bool isCounter(const Json &member)
{
    const std::string_view key = member.key();
    return member.is(JsonType::Number) && key != "family_index"
           && key != "per_family_instance_index" && key != "repetitions"
           && key != "repetition_index" && key != "threads" && key != "iterations"
           && key != "real_time" && key != "cpu_time" && key != "error_occurred";
}

Row::Row(const Json &row) : json(row)
{
    if (!row.is(JsonType::Object))
        return;
    for (const Json member : row.members()) {
        if (member.is(JsonType::Null))
            continue;
        const std::string_view key = member.key();
        std::optional<Json> *const field = key == "run_name"         ? &runName
                                           : key == "run_type"       ? &runType
                                           : key == "aggregate_name" ? &aggregateName
                                           : key == "family_index"   ? &family
                                           : key == "real_time"      ? &realTime
                                           : key == "cpu_time"       ? &cpuTime
                                           : key == "time_unit"      ? &timeUnit
                                           : key == "label"          ? &label
                                                                     : nullptr;
        if (field && !*field)
            *field = member;
        hasIterations = hasIterations || key == "iterations";
        hasStatus = hasStatus || key == "error_occurred" || key == "skipped";
        counterCount += isCounter(member) ? 1U : 0U;
    }
}

std::string_view textOf(const std::optional<Json> &member)
{
    return member && member->is(JsonType::String) ? member->spelling() : std::string_view();
}

void classify(Row &row, const std::set<std::string_view> &names)
{
    row.benchmark = textOf(row.runName);
    if (row.benchmark.empty()) {
        row.benchmark = row.json.at("name").text();
        // Files from before 2019 mark aggregates only by a suffix.
        if (const std::string_view type = textOf(row.runType); type != "iteration")
            row.statistic = takeStatisticSuffix(row.benchmark, names, type == "aggregate");
    }
    if (const std::string_view aggregate = textOf(row.aggregateName); !aggregate.empty())
        row.statistic = statisticNamed(aggregate);
}

/// The benchmarks of one file. It must outlive the rows, which point into it.
class Benchmarks
{
public:
    explicit Benchmarks(std::size_t rowCount) : m_byName(rowCount, &m_memory) {}

    /// Registers the row. If different families share a name, the later ones get a number appended.
    void add(Row &row, Warnings &warnings)
    {
        Benchmark *benchmark = &named(row.benchmark);
        if (row.family && row.statistic != RowStatistic::Other) {
            std::pmr::vector<double> &families = benchmark->families;
            const double family = row.family->number();
            const auto ordinal =
                static_cast<std::size_t>(std::ranges::find(families, family) - families.begin());
            if (ordinal == families.size()) {
                families.push_back(family);
                if (ordinal > 0)
                    warnings.add(
                        "benchmarks that share a name",
                        row.json.describe(fmt::format("another benchmark is also named {0}; "
                                                      "this one is stored as \"{0} ({1})\"",
                                                      row.benchmark, ordinal + 1)));
            }
            if (ordinal > 0) {
                row.benchmark = m_numberedNames.emplace_back(
                    fmt::format("{} ({})", row.benchmark, ordinal + 1));
                benchmark = &named(row.benchmark);
            }
        }
        benchmark->best = std::min(benchmark->best, row.statistic);
        row.best = &benchmark->best;
    }

    std::size_t count() const { return m_byName.size(); }

private:
    struct Benchmark
    {
        explicit Benchmark(std::pmr::memory_resource *memory) : families(memory) {}

        std::pmr::vector<double> families;
        RowStatistic best = RowStatistic::Other;
    };

    Benchmark &named(std::string_view name)
    {
        return m_byName.try_emplace(name, &m_memory).first->second;
    }

    std::pmr::monotonic_buffer_resource m_memory;
    std::pmr::unordered_map<std::string_view, Benchmark> m_byName;
    std::deque<std::string> m_numberedNames;
};

/// Caches the parsed time unit, which rarely differs from that of the previous row.
class TimeUnits
{
public:
    const Unit &of(const Row &row)
    {
        const Json written = row.timeUnit ? *row.timeUnit : row.json.at("time_unit");
        if (written.text() != m_written) {
            m_written = written.text();
            m_unit = parseUnit(m_written);
            if (m_unit.base != units::seconds)
                written.fail(fmt::format("\"{}\" is no unit of time", m_unit.base));
        }
        return m_unit;
    }

private:
    std::string_view m_written = units::seconds;
    Unit m_unit{units::seconds};
};

void addCounter(ResultList &results, std::string_view benchmark, const Json &counter)
{
    const ColumnUse use = useOfCounter(counter.key());
    Result &result = results.add(benchmark, use.name, use.unit, counter.number());
    result.better = use.better.value_or(result.better);
}

void addRow(ResultList &results, const Row &row, TimeUnits &timeUnits)
{
    const Json &json = row.json;
    const bool hasFailed = row.hasStatus && json.flagOf("error_occurred").value_or(false);
    if (hasFailed || (row.hasStatus && json.flagOf("skipped").value_or(false))) {
        results
            .add(row.benchmark, metrics::latency, {units::seconds},
                 hasFailed ? Status::Failed : Status::Skipped)
            .tags[tags::message] = json.textOf(hasFailed ? "error_message" : "skip_message");
        return;
    }
    if (!row.realTime && !row.hasIterations) // --benchmark_list_tests writes names only
        return;

    const Unit &unit = timeUnits.of(row);
    const Json realTime = row.realTime ? *row.realTime : json.at("real_time");
    Result &latency = results.add(row.benchmark, metrics::latency, unit, realTime.number());
    if (const std::string_view label = textOf(row.label); !label.empty())
        latency.tags["label"] = label;
    if (row.statistic != RowStatistic::Measurement)
        latency.tags["statistic"] = row.statistic == RowStatistic::Median ? "median" : "mean";
    // While a GPU works, CPU time measures how the host waits: it is plotted, but not judged.
    if (row.cpuTime)
        results.add(row.benchmark, "cpu_time", unit, row.cpuTime->number()).better = Better::None;

    if (row.counterCount == 0)
        return;
    for (const Json member : json.members()) {
        if (isCounter(member))
            addCounter(results, row.benchmark, member);
    }
}

void readContext(const Json &context, Run &run)
{
    keepAsTags(context, {"num_cpus"}, run.tags);
    for (const Json member : context.members()) {
        if (!member.is(JsonType::String) && !member.is(JsonType::Boolean))
            continue;
        const std::string key = lowerCase(member.key());
        if (key == "date")
            run.time = member.time();
        else if (isCommitKey(key))
            run.commit.name = member.text();
        else
            run.tags[key == "host_name" ? tags::host : std::string(member.key())] =
                member.spelling();
    }
}

bool recognises(const ResultFile &file)
{
    const std::optional<Json> root = file.json();
    if (!root || !root->has("benchmarks", JsonType::Array))
        return false;
    const std::optional<Json> first = root->at("benchmarks").first();
    return root->has("context", JsonType::Object) || (first && first->find("real_time"));
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    const Json root = file.requireJson();
    Run run;
    if (const std::optional<Json> context = root.find("context"))
        readContext(*context, run);

    const std::vector<Json> list = root.at("benchmarks").toVector();
    std::vector<Row> rows(list.begin(), list.end());
    std::set<std::string_view> names;
    for (const Row &row : rows) {
        if (!row.runName)
            names.insert(row.json.at("name").text());
    }
    Benchmarks benchmarks(rows.size());
    for (Row &row : rows) {
        classify(row, names);
        benchmarks.add(row, warnings);
    }
    std::erase_if(rows, [](const Row &row) {
        return row.statistic == RowStatistic::Other || row.statistic != *row.best;
    });

    ResultList results;
    if (!rows.empty())
        results.reserve(std::min(benchmarks.count(), rows.size())
                        * (2 + std::ranges::min(rows, {}, &Row::counterCount).counterCount));
    TimeUnits timeUnits;
    for (const Row &row : rows)
        addRow(results, row, timeUnits);
    return runOf(results, std::move(run));
}

} // namespace

extern const Format googleBenchmarkFormat = {"google-benchmark", recognises, read};

} // namespace benchtrail
