// A file of an airspeed velocity result tree, of version 1 or 2.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "importers/text/JsonTags.h"
#include "model/base/Limits.h"
#include "model/base/Text.h"
#include "model/results/FormerReading.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <optional>
#include <span>

namespace benchtrail {
namespace {

/// One benchmark's entry. Its lists have an item for each combination of parameters, with the last
/// parameter varying fastest.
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

/// The parameter values of one result, as Python prints them.
using Combination = std::vector<std::string>;

std::vector<Combination> combinationsOf(const Json &json, const Entry &entry)
{
    std::vector<Combination> combinations(1);
    for (const Json &axis : entry.parameters ? entry.parameters->toVector() : std::vector<Json>()) {
        // Memory addresses are removed from the values, so two lambdas may need numbers to differ.
        std::vector<std::string> values;
        std::map<std::string, int> occurrences;
        for (const Json value : axis.items()) {
            std::string &plain = values.emplace_back(withoutAddresses(value.spelling()));
            if (const int occurrence = ++occurrences[plain];
                occurrence > 1 && plain != value.spelling())
                plain += fmt::format(" ({})", occurrence);
        }
        if (combinations.size() * values.size() > limits::cellsInRow)
            json.fail("its parameters have more than "
                      + counted(limits::cellsInRow, "combination"));
        std::vector<Combination> longer;
        for (const Combination &start : combinations) {
            for (const std::string &value : values)
                longer.emplace_back(start).push_back(value);
        }
        combinations = std::move(longer);
    }
    return combinations;
}

StatedFamily familyOf(std::string_view name, const Combination &values, std::span<const Json> keys)
{
    Family family{std::string(name)};
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::string &value = values[i];
        const bool isQuoted = value.size() > 1 && value.front() == '\'' && value.back() == '\'';
        family.parameters.push_back(
            {i < keys.size() ? std::string(keys[i].spelling()) : fmt::format("param{}", i + 1),
             isQuoted ? value.substr(1, value.size() - 2) : value});
    }
    return values.empty() ? nullptr : std::make_shared<const Family>(std::move(family));
}

/// Finds a benchmark's metric and unit. The prefix of its name gives them, except for a track_
/// benchmark, whose unit is looked up in benchmarks.json.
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
        const std::optional<Json> described = describe(name);
        if (!described)
            m_warnings.add("benchmarks of unknown unit",
                           fmt::format("{}: {} is stored with no unit, since no benchmarks.json in "
                                       "the folder above describes it.",
                                       m_file.name, name));
        const std::string unit = described ? described->textOf("unit") : "";
        return {"", parseUnit(unit == "unit" ? "" : unit)};
    }

    std::vector<Json> parameterNames(std::string_view name)
    {
        const std::optional<Json> described = describe(name);
        return described && described->has("param_names", JsonType::Array)
                   ? described->at("param_names").toVector()
                   : std::vector<Json>();
    }

private:
    std::optional<Json> describe(std::string_view name)
    {
        if (!m_index)
            m_index.emplace(m_file.name + ": its benchmarks.json",
                            m_file.readNeighbour
                                ? m_file.readNeighbour("../benchmarks.json").value_or("")
                                : "");
        return m_index->json() ? m_index->json()->find(name) : std::nullopt;
    }

    const ResultFile &m_file;
    Warnings &m_warnings;
    std::optional<ResultFile> m_index;
};

/// asv writes null for a benchmark that failed, and NaN for one that skipped itself.
void addEntry(ResultList &results, const Json &json, const Entry &entry, Types &types)
{
    const std::vector<Combination> combinations = combinationsOf(json, entry);
    std::vector<std::string> names;
    for (const Combination &combination : combinations) {
        const std::string inside = joined(combination, ", ");
        names.push_back(inside.empty() ? std::string(json.key())
                                       : fmt::format("{}({})", json.key(), inside));
    }
    const std::vector<Json> keys = entry.parameters && entry.parameters->first()
                                       ? types.parameterNames(json.key())
                                       : std::vector<Json>();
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
        results.setFamily(familyOf(json.key(), combinations[i], keys));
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
            result->tags[tags::revision] = result->tags[tags::codeDigest] =
                entry.version.substr(0, 12);
    }
}

/// Returns the environment's name. Version 1 has no env_name, so it comes from the file's name or
/// is built from the requirements.
std::string environmentOf(const Json &root, const AsvPath &path)
{
    if (std::string name = root.textOf("env_name"); !name.empty() || !path.environment.empty())
        return name.empty() ? path.environment : name;
    std::string name = "py" + root.labelOf("python");
    if (root.has("requirements", JsonType::Object)) {
        for (const Json requirement : root.at("requirements").members())
            name += fmt::format("-{}{}", requirement.key(),
                                requirement.is(JsonType::String) ? requirement.text() : "");
    }
    return name;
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
    const AsvPath path = parseAsvPath(
        contains(file.path, "/") ? file.path : file.name.substr(file.name.rfind(':') + 1),
        run.commit.name);
    run.machine = root.at("params").textOf("machine");
    if (run.machine.empty())
        run.machine = path.machine.empty()
                          ? std::filesystem::path(file.path).parent_path().filename().string()
                          : path.machine;
    run.variant = {VariantKind::Environment, environmentOf(root, path)};
    run.tags = {{"python", root.labelOf("python")},
                {tags::cpu, root.at("params").textOf("cpu")},
                {"environment", fmt::format("{}/{}", run.machine, root.textOf("env_name"))}};
    keepAsTags(root.find("params"), {"arch", "os", "num_cpu", "ram"}, run.tags);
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
