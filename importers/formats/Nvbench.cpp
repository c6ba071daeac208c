// nvbench's JSON, in version 1 and in the layout of 2021. Its git_sha is the commit of nvbench
// itself, and so is not used.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "importers/formats/MachineRuns.h"
#include "importers/text/JsonTags.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>

namespace benchtrail {
namespace {

struct Summary
{
    std::string_view tag;
    std::string_view nameIn2021;
    const char *metric;
    const char *unit;
};

constexpr std::array<Summary, 6> summaries = {
    {{"nv/cold/time/gpu/mean", "Average GPU Time (Cold)", metrics::latency, units::seconds},
     {"nv/cpu_only/time/cpu/mean", "", metrics::latency, units::seconds},
     {"nv/batch/time/gpu/mean", "Average GPU Time (Batch)", "batch_time", units::seconds},
     {"nv/cold/time/cpu/mean", "Average CPU Time (Cold)", "cpu_time", units::seconds},
     {"nv/cold/bw/global/bytes_per_second", "Average Global Memory Throughput", metrics::bandwidth,
      units::bytesPerSecond},
     {"nv/cold/bw/item_rate", "Element Throughput", metrics::throughput, units::perSecond}}};

/// Version 1 has lists where the layout of 2021 has objects keyed by name.
Json::Children entriesOf(const Json &json)
{
    return json.is(JsonType::Array) ? json.items() : json.members();
}

double valueOf(const Json &summary)
{
    if (!summary.find("data"))
        return summary.at("value").at("value").number();
    for (const Json datum : summary.at("data").items()) {
        if (datum.textOf("name") == "value")
            return datum.at("value").number();
    }
    summary.fail("this summary has no value");
}

/// "Device=0" is left out of the name, since the same card at another index is the same machine.
std::string nameOfState(const Json &benchmark, const Json &state)
{
    std::string_view axes = state.find("name") ? state.at("name").text() : state.key();
    if (axes.starts_with("Device="))
        axes.remove_prefix(std::min(axes.find(' '), axes.size() - 1) + 1);
    return fmt::format("{}{}{}", benchmark.at("name").text(), axes.empty() ? "" : "/", axes);
}

Family familyOfState(const Json &benchmark, const Json &state, const std::string &name)
{
    const std::optional<Json> axes = state.find("axis_values");
    if (!axes || !axes->first())
        return familyInName(name);
    Family family{std::string(benchmark.at("name").text())};
    for (const Json axis : entriesOf(*axes))
        family.parameters.push_back(
            {axis.key().empty() ? axis.textOf("name") : std::string(axis.key()),
             axis.labelOf("value")});
    return family;
}

void addState(ResultList &results, const std::string &name, const Json &state)
{
    if (state.flagOf("is_skipped").value_or(false)) {
        const std::string reason = state.textOf("skip_reason");
        results
            .add(name, metrics::latency, {units::seconds},
                 reason.starts_with("Unexpected error") ? Status::Failed : Status::Skipped)
            .tags[tags::message] = reason;
        return;
    }
    for (const Json json : entriesOf(state.at("summaries"))) {
        const auto summary =
            json.key().empty() ? std::ranges::find(summaries, json.at("tag").text(), &Summary::tag)
                               : std::ranges::find(summaries, json.key(), &Summary::nameIn2021);
        if (summary == summaries.end())
            continue;
        Result &result = results.add(name, summary->metric, {summary->unit}, valueOf(json));
        if (result.metric == "cpu_time")
            result.better = Better::None;
    }
}

bool recognises(const ResultFile &file)
{
    const std::optional<Json> root = file.json();
    const std::optional<Json> first = root && root->has("benchmarks", JsonType::Array)
                                          ? root->at("benchmarks").first()
                                          : std::nullopt;
    return first && first->find("states");
}

std::vector<Run> read(const ResultFile &file, Warnings & /*warnings*/)
{
    const Json root = file.requireJson();
    std::map<std::string, std::string> devices;
    std::map<std::string, Tags> tagsOfDevice;
    if (const std::optional<Json> list = root.find("devices")) {
        for (const Json device : list->items()) {
            devices[device.labelOf("id")] = device.textOf("name");
            keepAsTags(device,
                       {"sm_version", "ptx_version", "sm_default_clock_rate", "number_of_sms",
                        "ecc_state"},
                       tagsOfDevice[device.textOf("name")]);
        }
    }
    MachineRuns runs;
    // Two states can have the same name, for example if an axis repeats a value.
    std::map<std::pair<std::string, std::string>, int> occurrences;
    for (const Json benchmark : root.at("benchmarks").items()) {
        for (const Json state : entriesOf(benchmark.at("states"))) {
            std::string name = nameOfState(benchmark, state);
            Family family = familyOfState(benchmark, state, name);
            if (const int occurrence = ++occurrences[{state.labelOf("device"), name}];
                occurrence > 1) {
                name += fmt::format(" ({})", occurrence);
                family.parameters.push_back({"occurrence", std::to_string(occurrence)});
            }
            ResultList &results = runs.on(devices[state.labelOf("device")]);
            results.setFamily(std::make_shared<const Family>(std::move(family)));
            addState(results, name, state);
        }
    }
    std::vector<Run> taken = runs.take();
    for (Run &run : taken) {
        run.tags.merge(tagsOfDevice[run.machine]);
        run.tags[tags::gpu] = run.machine;
    }
    return taken;
}

} // namespace

extern const Format nvbenchFormat = {"nvbench", recognises, read};

} // namespace benchtrail
