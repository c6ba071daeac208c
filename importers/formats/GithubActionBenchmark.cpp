// The data.js that github-action-benchmark keeps: suites, each a list of runs with their commits.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "model/base/Text.h"

#include <algorithm>
#include <charconv>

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

/// For Google Benchmark the action keeps aggregate rows, as if a deviation were a time.
bool isSpread(std::string_view tool, std::string_view name)
{
    return tool == "googlecpp"
           && (name.ends_with("_stddev") || name.ends_with("_cv") || name.ends_with("_BigO")
               || name.ends_with("_RMS"));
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
        // Go's second metric follows the unit after a tab.
        const Unit unit = parseUnit(split(bench.textOf("unit"), '\t').front());
        const std::optional<Json> value = bench.find("value");
        Result &result = value ? results.add(name, "", unit, value->number())
                               : results.add(name, "", unit, Status::Failed);
        suggestBetter(result, betterOfTool(tool));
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
