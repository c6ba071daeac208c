// The runs of intel/llvm's benchmark scripts: one a file, or many in the dashboard's data.json.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "importers/text/JsonTags.h"
#include "model/base/Text.h"

namespace benchtrail {
namespace {

std::vector<Json> runsOf(const Json &root)
{
    if (root.is(JsonType::Array))
        return root.toVector();
    return root.has("runs", JsonType::Array) ? root.at("runs").toVector() : std::vector{root};
}

std::string commandOf(const Json &result)
{
    std::vector<std::string> words;
    if (result.has("command", JsonType::Array)) {
        for (const Json word : result.at("command").items())
            words.push_back(word.is(JsonType::String) ? shellQuoted(word.text()) : "");
    }
    return joined(words, " ");
}

Run readRun(const Json &json)
{
    Run run;
    if (json.textOf("git_hash") != "unknown")
        run.commit.name = json.textOf("git_hash");
    run.machine = json.textOf("name");
    if (const std::optional<Json> date = json.find("date"))
        run.time = date->time();
    run.tags = {{tags::host, json.textOf("hostname")},
                {tags::driver, json.textOf("compute_runtime")},
                {tags::repository, json.textOf("github_repo")}};
    keepAsTags(json.find("platform"),
               {"os", "cpu_info", "gpu_driver_version", "gcc_version", "level_zero_version"},
               run.tags);

    ResultList results;
    for (const Json entry : json.at("results").items()) {
        const std::string_view name =
            entry.at(entry.textOf("label").empty() ? "name" : "label").text();
        const Unit unit = parseUnit(entry.textOf("unit"));
        Result &result = entry.flagOf("passed").value_or(true)
                             ? results.add(name, "", unit, entry.at("value").number())
                             : results.add(name, "", unit, Status::Failed);
        if (const std::optional<bool> isLowerBetter = entry.flagOf("lower_is_better"))
            suggestBetter(result, *isLowerBetter ? Better::Lower : Better::Higher);
        result.tags = {{tags::revision, entry.textOf("git_hash")},
                       {"command", commandOf(entry)},
                       {"suite", entry.textOf("suite")}};
    }
    run.results = results.take();
    return run;
}

bool recognises(const ResultFile &file)
{
    const std::vector<Json> runs = file.json() ? runsOf(*file.json()) : std::vector<Json>();
    return !runs.empty() && runs[0].has("results", JsonType::Array) && runs[0].find("name")
           && (runs[0].find("git_hash") || runs[0].find("hostname"));
}

std::vector<Run> read(const ResultFile &file, Warnings & /*warnings*/)
{
    std::vector<Run> runs;
    for (const Json &run : runsOf(file.requireJson())) {
        if (!looksLikeHash(run.textOf("git_hash")) || !file.isRepeat(run))
            runs.push_back(readRun(run));
    }
    return runs;
}

} // namespace

extern const Format syclJsonFormat = {"sycl-json", recognises, read};

} // namespace benchtrail
