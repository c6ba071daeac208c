// What `migraphx-driver perf` prints. Only its footer names the model.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "model/base/Pattern.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <optional>
#include <utility>

namespace benchtrail {
namespace {

struct Timing
{
    std::string batch;
    std::optional<double> rate;
    double seconds = 0;
    std::string command;
};

double numberAfterColon(const ResultFile &file, std::string_view line, const Pattern &form,
                        const char *unit)
{
    const Pattern::Groups found = form.find(line);
    const std::optional<double> number = found.empty() ? std::nullopt : parseNumber(found[1]);
    if (!number)
        file.fail(file.offsetOf(line),
                  fmt::format("this line holds no number in {}: {}", unit, elided(line, 60)));
    return parseUnit(unit).toBase(*number);
}

/// Names a timing by the model's file, the precision and the batch size, on which the rate depends.
std::string nameOfTiming(const Timing &timing, std::string_view path)
{
    static const Pattern model(R"(([^\s/]+)\.(?:onnx|pb|mxr|json|py)\b|--(test)\b)");
    static const Pattern precision(R"(--(fp16|bf16|int8|fp8|int4-weights)\b)");
    static const Pattern log(R"(([^/]+)\.out$)");
    std::vector<std::string> parts;
    if (const Pattern::Groups found = model.find(timing.command); !found.empty())
        parts.push_back(found[1] + found[2]);
    else if (const Pattern::Groups named = log.find(path); !named.empty())
        parts.push_back(named[1]);
    if (const Pattern::Groups found = precision.find(timing.command); !found.empty())
        parts.push_back(found[1]);
    if (!timing.batch.empty())
        parts.push_back("batch=" + timing.batch);
    return joined(parts, "/");
}

void readVersion(const std::string &version, Run &run)
{
    static const Pattern hash(R"((?:-g|^\d+\.\d+\.\d+\.)([0-9a-f]{7,40})(?:-dirty)?$)");
    run.tags["version"] = version;
    if (const Pattern::Groups found = hash.find(version); !found.empty())
        run.commit.name = found[1];
}

bool recognises(const ResultFile &file)
{
    return contains(file.text, "\nTotal time: ")
           && contains(file.text, "\nTotal instructions time: ");
}

std::vector<Run> read(const ResultFile &file, Warnings & /*warnings*/)
{
    static const Pattern rate(R"(^Rate: *(\S+?) *(?:inferences)?/sec)");
    static const Pattern time(R"(^Total time: *(\S+?) *ms)");
    static const Pattern footer(R"(^\[ MIGraphX Version: *(\S+) *\] Complete[^:]*: *(.*))");
    static const Pattern pullRequest(R"((?:^|/)PR-(\d+)/)");
    Run run;
    std::vector<Timing> timings;
    Timing next;
    for (std::string_view line : split(file.text, '\n')) {
        line = trimmed(line);
        if (line.starts_with("Batch size:")) {
            next.batch = trimmed(line.substr(line.find(':') + 1));
        } else if (line.starts_with("Rate:")) {
            next.rate = numberAfterColon(file, line, rate, "1/s");
        } else if (line.starts_with("Total time:")) {
            next.seconds = numberAfterColon(file, line, time, "ms");
            timings.push_back(std::exchange(next, {}));
        } else if (line.starts_with('[') && !timings.empty()) {
            if (const Pattern::Groups found = footer.find(line); !found.empty()) {
                readVersion(found[1], run);
                timings.back().command = found[2];
            } else if (!run.time) {
                run.time = parseTime(line.substr(1, line.find(']') - 1));
            }
        }
    }
    if (const Pattern::Groups found = pullRequest.find(file.name); !found.empty())
        run.pullRequest = parsePullRequest(found[1]);
    ResultList results;
    for (const Timing &timing : timings) {
        const std::string benchmark = nameOfTiming(timing, file.path);
        results.add(benchmark, metrics::latency, {units::seconds}, timing.seconds)
            .tags[tags::command] = timing.command;
        if (timing.rate)
            results.add(benchmark, metrics::throughput, {units::perSecond}, *timing.rate);
    }
    return runOf(results, std::move(run));
}

} // namespace

extern const Format migraphxPerfFormat = {"migraphx-perf", recognises, read};

} // namespace benchtrail
