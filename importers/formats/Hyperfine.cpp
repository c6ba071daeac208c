// What hyperfine writes with --export-json.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace benchtrail {
namespace {

/// Appends the parameters that the command does not show, as happens when it was given a name.
std::string nameOfCommand(const Json &entry)
{
    const std::string_view command = entry.at("command").text();
    std::string name(command);
    if (const std::optional<Json> parameters = entry.find("parameters")) {
        for (const Json parameter : parameters->members()) {
            if (!contains(command, parameter.spelling()))
                name += fmt::format("/{}={}", parameter.key(), parameter.spelling());
        }
    }
    return name;
}

/// A command's family is the command with each parameter's key in place of its value.
StatedFamily familyOfCommand(const Json &entry)
{
    const std::optional<Json> parameters = entry.find("parameters");
    Family family{std::string(entry.at("command").text())};
    if (!parameters) // state the family, or a path in the command would pass for parameters
        return std::make_shared<const Family>(std::move(family));
    for (const Json parameter : parameters->members()) {
        const std::string_view value = parameter.spelling();
        family.parameters.push_back({std::string(parameter.key()), std::string(value)});
        if (const std::size_t at = family.name.rfind(value);
            at != std::string::npos && !value.empty())
            family.name.replace(at, value.size(), fmt::format("{{{}}}", parameter.key()));
    }
    return std::make_shared<const Family>(std::move(family));
}

/// hyperfine reports the peak memory of all commands so far. A value that equals the earlier peak
/// is therefore only an upper bound for this command.
void addMemory(ResultList &results, const std::string &name, double peak, double earlierPeak)
{
    if (peak != earlierPeak || peak == 0)
        results.add(name, "peak_memory", {units::bytes}, peak);
    else
        results.add(name, "peak_memory", {units::bytes}, Status::Skipped).tags[tags::atMost] =
            fmt::format("{}", peak);
}

/// With --ignore-failure, hyperfine also times the runs that failed. A run that was killed by a
/// signal has a null exit code.
void addTimes(ResultList &results, const std::string &name, const Json &entry, double earlierPeak)
{
    const auto listOf = [&](const char *key) {
        return entry.find(key) ? entry.at(key).toVector() : std::vector<Json>();
    };
    const auto hasFailed = [](const Json &code) {
        return code.is(JsonType::Null) || code.number() != 0;
    };
    const std::vector<Json> codes = listOf("exit_codes");
    const std::vector<Json> memory = listOf("memory_usage_byte");
    std::vector<Json> times = listOf("times");
    if (times.empty())
        times.push_back(entry.at(entry.find("median") ? "median" : "mean"));
    for (std::size_t i = 0; i < times.size(); ++i) {
        if (codes.size() == times.size() ? hasFailed(codes[i])
                                         : std::ranges::any_of(codes, hasFailed)) {
            results.add(name, metrics::latency, {units::seconds}, Status::Failed);
            continue;
        }
        results.add(name, metrics::latency, {units::seconds}, times[i].number());
        if (memory.size() == times.size())
            addMemory(results, name, memory[i].number(), earlierPeak);
    }
}

bool recognises(const ResultFile &file)
{
    const std::optional<Json> root = file.json();
    const std::optional<Json> first =
        root && root->has("results", JsonType::Array) ? root->at("results").first() : std::nullopt;
    return first && first->has("command", JsonType::String) && first->find("mean");
}

std::vector<Run> read(const ResultFile &file, Warnings & /*warnings*/)
{
    ResultList results;
    double peak = 0;
    for (const Json entry : file.requireJson().at("results").items()) {
        results.setFamily(familyOfCommand(entry));
        addTimes(results, nameOfCommand(entry), entry, peak);
        if (const std::optional<Json> memory = entry.find("memory_usage_byte")) {
            for (const Json bytes : memory->items())
                peak = std::max(peak, bytes.number());
        }
    }
    return runOf(results);
}

} // namespace

extern const Format hyperfineFormat = {"hyperfine", recognises, read};

} // namespace benchtrail
