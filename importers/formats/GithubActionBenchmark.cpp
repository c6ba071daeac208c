// The data.js that github-action-benchmark keeps: suites, each a list of runs with their commits.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "model/base/Text.h"
#include "model/results/SideMetric.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace benchtrail {
namespace {

Better betterOfTool(std::string_view tool)
{
    if (tool.empty())
        return Better::None;
    return tool == "benchmarkjs" || tool == "pytest" || tool == "customBiggerIsBetter"
               ? Better::Higher
               : Better::Lower;
}

/// The action links a PR's head as …/pull/12/commits/HASH.
std::optional<int> pullRequestOf(std::string_view url)
{
    constexpr std::string_view marker = "/pull/";
    const auto start = url.rfind(marker);
    int number = 0;
    if (start != std::string_view::npos)
        std::from_chars(url.data() + start + marker.size(), url.data() + url.size(), number);
    return number > 0 ? std::optional(number) : std::nullopt;
}

void readCommit(const Json &commit, Run &run)
{
    run.commit.name = commit.at("id").text();
    run.commit.subject = firstLine(commit.textOf("message"));
    if (const std::optional<Json> author = commit.find("author"))
        run.commit.author = author->textOf("name");
    if (const std::optional<Json> time = commit.find("timestamp"))
        run.commit.time = time->time();
    run.pullRequest = pullRequestOf(commit.textOf("url"));
}

/// Whether the row is a Google Benchmark aggregate that is not a time. The action stores even a
/// standard deviation as if it were one.
bool isSpread(std::string_view tool, std::string_view name)
{
    return tool == "googlecpp"
           && (name.ends_with("_stddev") || name.ends_with("_cv") || name.ends_with("_BigO")
               || name.ends_with("_RMS"));
}

/// Adds secondary metrics, such as memory and CPU time. They are plotted, but judged only if a rule
/// gives them a direction.
void addSideMetrics(const Json &bench, std::string_view tool, ResultList &results)
{
    const auto add = [&](std::string_view metric, std::string_view unit, std::string_view text) {
        const std::optional<double> value = parseNumber(trimmed(text));
        if (!value || !std::isfinite(*value))
            return;
        Result &result = results.add(bench.at("name").text(), metric, parseUnit(unit), *value);
        result.better = Better::None;
        result.tags[tags::sideMetric] = "true";
    };
    const std::optional<Json> extra = bench.find("extra");
    for (const std::string_view line :
         split(extra && extra->is(JsonType::String) ? extra->text() : "", '\n')) {
        const std::string_view value = line.substr(line.find_first_of("=:") + 1);
        if (tool == "julia" && line.starts_with("gctime="))
            add("gc_time", "ns", value);
        else if (tool == "julia" && line.starts_with("memory="))
            add("memory", units::bytes, value);
        else if (tool == "julia" && line.starts_with("allocs="))
            add("allocations", units::count, value);
        else if (const std::size_t space = value.rfind(' ');
                 tool == "googlecpp" && line.starts_with("cpu: "))
            add("cpu_time", value.substr(space + 1), value.substr(0, space));
    }
    // Go's further metrics follow the unit, each after a tab.
    const std::string unitText = bench.textOf("unit");
    const std::vector<std::string_view> parts = split(unitText, '\t');
    for (std::size_t i = 1; i < parts.size(); ++i) {
        const std::string_view part = trimmed(parts[i]);
        const std::string_view number = part.substr(0, part.find(' '));
        const std::string_view unit = trimmed(part.substr(number.size()));
        if (unit == "B/op")
            add("memory", units::bytes, number);
        else if (unit == "allocs/op")
            add("allocations", units::count, number);
        else if (!unit.empty())
            add(unit == "MB/s" ? metrics::bandwidth : unit, unit, number);
    }
}

Run readEntry(const Json &entry)
{
    Run run;
    readCommit(entry.at("commit"), run);
    if (const std::optional<Json> date = entry.find("date"))
        run.time = date->time();
    const std::string tool = entry.textOf("tool");
    run.tags["tool"] = tool;

    ResultList results;
    for (const Json bench : entry.at("benches").items()) {
        const std::string_view name = bench.at("name").text();
        if (isSpread(tool, name))
            continue;
        const Unit unit = parseUnit(split(bench.textOf("unit"), '\t').front());
        const std::optional<Json> value = bench.find("value");
        Result &result = value ? results.add(name, "", unit, value->number())
                               : results.add(name, "", unit, Status::Failed);
        suggestBetter(result, betterOfTool(tool));
        if (value)
            addSideMetrics(bench, tool, results);
    }
    run.results = results.take();
    return run;
}

bool recognises(const ResultFile &file)
{
    const std::optional<Json> root = file.json();
    return root && root->has("entries", JsonType::Object)
           && (root->find("lastUpdate") || root->find("repoUrl")
               || file.text.starts_with("window."));
}

std::vector<Run> read(const ResultFile &file, Warnings & /*warnings*/)
{
    const Json suites = file.requireJson().at("entries");
    std::size_t suiteCount = 0;
    for ([[maybe_unused]] const Json suite : suites.members())
        ++suiteCount;

    std::vector<Run> runs;
    for (const Json suite : suites.members()) {
        for (const Json entry : suite.items()) {
            if (file.isRepeat(entry))
                continue;
            Run &run = runs.emplace_back(readEntry(entry));
            if (suiteCount > 1)
                run.suitePrefix = std::string(suite.key()) + "/";
            run.tags["suite"] = suite.key();
            run.variant = {VariantKind::Suite, std::string(suite.key())};
            run.tags[tags::repository] = file.requireJson().textOf("repoUrl");
        }
    }
    return runs;
}

} // namespace

extern const Format githubActionBenchmarkFormat = {"github-action-benchmark", recognises, read};

} // namespace benchtrail
