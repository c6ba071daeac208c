#include "collectors/suites/WorkerOutput.h"

#include "importers/ResultFile.h"
#include "model/base/Error.h"

namespace benchtrail {

namespace {

WorkerLine read(const Json &json)
{
    using Type = WorkerLine::Type;
    const auto number = [&](std::string_view key) {
        return json.find(key) ? json.at(key).number() : 0;
    };
    const std::string type = json.textOf("type");
    WorkerLine line{.type = type == "benchmark" ? Type::Benchmark
                            : type == "samples" ? Type::Samples
                            : type == "result"  ? Type::Result
                            : type == "skipped" ? Type::Skipped
                                                : Type::Other,
                    .name = json.textOf("name"),
                    .text = json.textOf("summary") + json.textOf("message"),
                    .bytes = number("bytes"),
                    .operations = number("operations"),
                    .dispatches = number("dispatches"),
                    .size = number("size"),
                    .toolchain = json.textOf("toolchain")};
    if (const std::optional<Json> samples = json.find("samples")) {
        for (const Json sample : samples->items())
            line.samples.push_back(sample.number());
    }
    if (const std::optional<Json> tags = json.find("tags")) {
        for (const Json tag : tags->members())
            line.tags.emplace(tag.key(), tag.text());
    }
    if (type == "gpu")
        line.gpu = {static_cast<int>(number("index")),
                    line.name,
                    json.textOf("target"),
                    json.textOf("pci"),
                    json.textOf("backend"),
                    json.textOf("driver"),
                    json.textOf("host"),
                    number("memory"),
                    line.tags};
    return line;
}

} // namespace

WorkerLine parseWorkerLine(std::string_view text)
{
    const ResultFile file("benchtrail-hip", std::string(text));
    try {
        return file.json() ? read(*file.json()) : WorkerLine();
    } catch (const InputError &) {
        return {};
    }
}

} // namespace benchtrail
