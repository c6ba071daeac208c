// What hyperfine writes with --export-json.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace benchtrail {
namespace {

/// A command that was given a name does not show its parameters.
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

/// With --ignore-failure it also times the runs that failed. One that a signal ended has no code.
void addTimes(ResultList &results, const std::string &name, const Json &entry)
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
            results.add(name, "peak_memory", {units::bytes}, memory[i].number());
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
    for (const Json entry : file.requireJson().at("results").items())
        addTimes(results, nameOfCommand(entry), entry);
    return runOf(results);
}

} // namespace

extern const Format hyperfineFormat = {"hyperfine", recognises, read};

} // namespace benchtrail
