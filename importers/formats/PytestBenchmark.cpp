// The JSON of pytest-benchmark, from --benchmark-json or its storage folder.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "importers/text/JsonTags.h"
#include "model/base/Text.h"
#include "model/results/FormerReading.h"

#include <algorithm>
#include <optional>

namespace benchtrail {
namespace {

void readCommit(const Json &info, Run &run)
{
    // Outside a repository, or on no branch, pytest-benchmark writes a placeholder.
    if (const std::string id = info.textOf("id"); id != "unversioned" && id != "unknown")
        run.commit.name = id;
    if (const std::string branch = info.textOf("branch"); !branch.starts_with('('))
        run.branch = branch;
    if (const std::optional<Json> time = info.find("time"))
        run.commit.time = time->time();
    run.tags["dirty"] = info.flagOf("dirty").value_or(false) ? "true" : "";
}

/// Returns the time of each round. Returns only the median if the rounds were not saved, or were
/// truncated to keep the file small.
std::vector<Json> timesOf(const Json &statistics)
{
    const std::vector<Json> rounds = statistics.has("data", JsonType::Array)
                                         ? statistics.at("data").toVector()
                                         : std::vector<Json>();
    const auto isNumber = [](const Json &round) {
        return parseNumber(round.spelling()).has_value();
    };
    const bool isWhole =
        !rounds.empty() && std::ranges::all_of(rounds, isNumber)
        && (!statistics.find("rounds")
            || statistics.at("rounds").number() == static_cast<double>(rounds.size()));
    return isWhole ? rounds : std::vector{statistics.at("median")};
}

StatedFamily familyOfTest(std::string_view name, const Json &entry)
{
    if (!entry.has("params", JsonType::Object))
        return nullptr;
    Family family{std::string(name.substr(0, name.find('[')))};
    for (const Json parameter : entry.at("params").members()) {
        std::string value = withoutAddresses(parameter.spelling());
        for (const Json &item :
             parameter.is(JsonType::Array) ? parameter.toVector() : std::vector<Json>())
            value.append(value.empty() ? "" : ",").append(item.spelling());
        family.parameters.push_back({std::string(parameter.key()), std::move(value)});
    }
    return std::make_shared<const Family>(std::move(family));
}

bool recognises(const ResultFile &file)
{
    const std::optional<Json> root = file.json();
    const std::optional<Json> first = root && root->has("benchmarks", JsonType::Array)
                                          ? root->at("benchmarks").first()
                                          : std::nullopt;
    return first && first->has("stats", JsonType::Object);
}

std::vector<Run> read(const ResultFile &file, Warnings & /*warnings*/)
{
    const Json root = file.requireJson();
    Run run;
    if (const std::optional<Json> info = root.find("commit_info"))
        readCommit(*info, run);
    if (const std::optional<Json> info = root.find("machine_info")) {
        run.tags[tags::host] = info->textOf("node");
        if (const std::optional<Json> cpu = info->find("cpu"))
            run.tags[tags::cpu] = cpu->textOf(cpu->find("brand_raw") ? "brand_raw" : "brand");
        run.tags["python"] = info->textOf("python_version");
        run.tags["system_release"] = info->labelOf("release");
        keepAsTags(info, {"system", "python_compiler", "python_implementation"}, run.tags);
    }
    if (const std::optional<Json> time = root.find("datetime"))
        run.time = time->time();
    ResultList results;
    for (const Json entry : root.at("benchmarks").items()) {
        const Json statistics = entry.at("stats");

        const std::string_view name = entry.at(entry.find("fullname") ? "fullname" : "name").text();
        results.setFamily(familyOfTest(name, entry));
        Result &result = results.add(name, metrics::latency, {units::seconds}, Status::Ok);
        for (const Json &time : timesOf(statistics))
            result.samples.values.push_back(time.number());
    }
    return runOf(results, std::move(run));
}

} // namespace

extern const Format pytestBenchmarkFormat = {"pytest-benchmark", recognises, read};

} // namespace benchtrail
