// The compile statistics that IREE's benchmark suite wrote until 2024.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "importers/formats/MachineRuns.h"

#include <fmt/format.h>

#include <optional>

namespace benchtrail {
namespace {

void addSizes(ResultList &results, std::string_view benchmark, const Json &sizes)
{
    constexpr std::string_view ending = "_bytes";
    for (const Json size : sizes.members()) {
        const std::string_view key = size.key();
        if (key.ends_with(ending))
            results.add(benchmark,
                        key == "file_bytes"
                            ? metrics::size
                            : fmt::format("{}_size", key.substr(0, key.size() - ending.size())),
                        {units::bytes}, size.number());
    }
}

bool recognises(const ResultFile &file)
{
    return file.json() && file.json()->has("compilation_statistics", JsonType::Array);
}

std::vector<Run> read(const ResultFile &file, Warnings & /*warnings*/)
{
    const Json root = file.requireJson();
    MachineRuns runs;
    for (const Json entry : root.at("compilation_statistics").items()) {
        const Json info = entry.at("compilation_info");
        const std::string_view benchmark = info.at("name").text();
        std::string target = info.textOf("target_arch");
        std::erase_if(target, [](char c) { return c == '[' || c == ']'; });
        ResultList &results = runs.on(target);
        addSizes(results, benchmark, entry.at("module_component_sizes"));
        if (const std::optional<Json> time = entry.find("compilation_time_ms"))
            results.add(benchmark, "compile_time", parseUnit("ms"), time->number());
        const std::optional<Json> statistics = entry.find("ir_stats");
        // A negative count means that the count is unknown.
        if (const double count = statistics ? statistics->at("stream_dispatch_count").number() : -1;
            count >= 0)
            results.add(benchmark, metrics::dispatches, {units::count}, count);
    }
    const std::string commit = root.textOf("commit");
    return runs.take({.commit = {.name = commit == "<unknown>" ? "" : commit}});
}

} // namespace

extern const Format ireeGcpCompilationFormat = {"iree-gcp-compilation", recognises, read};

} // namespace benchtrail
