// A file of an airspeed velocity result tree, of version 1 or 2.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "model/base/Limits.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

namespace benchtrail {
namespace {

/// One benchmark's entry. Its lists follow the product of its parameters, the last one fastest.
struct Entry
{
    std::optional<Json> result;
    std::optional<Json> parameters;
    std::optional<Json> samples;
    std::optional<Json> startedAt;
    std::string version;
};

Entry entryOf(const Json &json, const Json &root)
{
    if (const std::optional<Json> columns = root.find("result_columns")) {
        const std::vector<Json> names = columns->toVector();
        const std::vector<Json> cells =
            json.is(JsonType::Null) ? std::vector<Json>() : json.toVector();
        const auto cell = [&](std::string_view name) {
            const auto index = static_cast<std::size_t>(
                std::ranges::find(names, name, &Json::spelling) - names.begin());
            return index < std::min(names.size(), cells.size()) && !cells[index].is(JsonType::Null)
                       ? std::optional(cells[index])
                       : std::nullopt;
        };
        return {cell("result"), cell("params"), cell("samples"), cell("started_at"),
                std::string(cell("version") ? cell("version")->spelling() : "")};
    }
    const auto beside = [&](const char *map) {
        return root.find(map) ? root.at(map).find(json.key()) : std::nullopt;
    };
    return {
        json.is(JsonType::Object) ? json.find("result") : json, json.find("params"),
        json.find("samples"), beside("started_at"),
        std::string(beside("benchmark_version") ? beside("benchmark_version")->spelling() : "")};
}

std::vector<std::string> namesOf(const Json &json, const Entry &entry)
{
    std::vector<std::string> combinations = {""};
    for (const Json &axis : entry.parameters ? entry.parameters->toVector() : std::vector<Json>()) {
        const std::vector<Json> values = axis.toVector();
        if (combinations.size() * values.size() > limits::cellsInRow)
            json.fail("its parameters have more than "
                      + counted(limits::cellsInRow, "combination"));
        std::vector<std::string> longer;
        for (const std::string &start : combinations) {
            for (const Json &value : values)
                longer.push_back(
                    fmt::format("{}{}{}", start, start.empty() ? "" : ", ", value.spelling()));
        }
        combinations = std::move(longer);
    }
    for (std::string &name : combinations)
        name = name.empty() ? std::string(json.key()) : fmt::format("{}({})", json.key(), name);
    return combinations;
}

/// A benchmark's name gives its type. Only the unit of a track_ one must be looked up.
class Types
{
public:
    Types(const ResultFile &file, Warnings &warnings) : m_file(file), m_warnings(warnings) {}

    std::pair<std::string, Unit> metricAndUnit(std::string_view name)
    {
        const std::string method = lowerCase(name.substr(name.rfind('.') + 1));
        if (method.starts_with("time"))
            return {metrics::latency, {units::seconds}};
        if (method.starts_with("peakmem") || method.starts_with("mem"))
            return {method.starts_with("mem") ? "memory" : "peak_memory", {units::bytes}};
        if (!m_index)
            m_index.emplace(m_file.name + ": its benchmarks.json",
                            m_file.readNeighbour
                                ? m_file.readNeighbour("../benchmarks.json").value_or("")
                                : "");
        const std::optional<Json> described =
            m_index->json() ? m_index->json()->find(name) : std::nullopt;
        if (!described)
            m_warnings.add("benchmarks of unknown unit",
                           fmt::format("{}: {} is stored with no unit, since no benchmarks.json in "
                                       "the folder above describes it.",
                                       m_file.name, name));
        const std::string unit = described ? described->textOf("unit") : "";
        return {"", parseUnit(unit == "unit" ? "" : unit)};
    }

private:
    const ResultFile &m_file;
    Warnings &m_warnings;
    std::optional<ResultFile> m_index;
};

/// Null is a failure, and NaN a benchmark that skipped itself.
void addEntry(ResultList &results, const Json &json, const Entry &entry, Types &types)
{
    const std::vector<std::string> names = namesOf(json, entry);
    const bool isList = entry.result && entry.result->is(JsonType::Array);
    const std::vector<Json> values = isList         ? entry.result->toVector()
                                     : entry.result ? std::vector(names.size(), *entry.result)
                                                    : std::vector<Json>();
    if (isList && values.size() != names.size())
        json.fail(fmt::format("it has {} for {} of its parameters",
                              counted(values.size(), "result"),
                              counted(names.size(), "combination")));
    const std::vector<Json> samples =
        entry.samples ? entry.samples->toVector() : std::vector<Json>();
    const auto [metric, unit] = types.metricAndUnit(json.key());
    for (std::size_t i = 0; i < names.size(); ++i) {
        Result *result = nullptr;
        if (values.empty() || values[i].is(JsonType::Null)) {
            result = &results.add(names[i], metric, unit, Status::Failed);
        } else if (std::isnan(values[i].number())) {
            result = &results.add(names[i], metric, unit, Status::Skipped);
        } else {
            const bool hasSamples = samples.size() == names.size() && samples[i].first();
            for (const Json &sample : hasSamples ? samples[i].toVector() : std::vector{values[i]})
                result = &results.add(names[i], metric, unit, sample.number());
        }
        if (result)
            result->tags[tags::revision] = entry.version.substr(0, 12);
    }
}

bool recognises(const ResultFile &file)
{
    return file.json() && file.json()->find("commit_hash")
           && file.json()->has("results", JsonType::Object)
           && file.json()->has("params", JsonType::Object);
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    const Json root = file.requireJson();
    Run run{.commit = {.name = std::string(root.at("commit_hash").text())}, .mayGrow = true};
    if (const std::optional<Json> date = root.find("date"))
        run.commit.time = date->time();
    run.machine = root.at("params").textOf("machine");
    run.tags = {{"python", root.labelOf("python")},
                {"cpu", root.at("params").textOf("cpu")},
                {"environment", fmt::format("{}/{}", run.machine, root.textOf("env_name"))}};
    Types types(file, warnings);
    ResultList results;
    for (const Json json : root.at("results").members()) {
        const Entry entry = entryOf(json, root);
        if (entry.startedAt && (!run.time || entry.startedAt->time() < run.time))
            run.time = entry.startedAt->time();
        addEntry(results, json, entry, types);
    }
    return runOf(results, std::move(run));
}

} // namespace

extern const Format asvFormat = {"asv", recognises, read};

} // namespace benchtrail
