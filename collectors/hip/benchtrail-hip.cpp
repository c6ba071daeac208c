#include "collectors/hip/Failure.h"
#include "collectors/hip/Holding.h"
#include "collectors/hip/Line.h"
#include "collectors/hip/Runner.h"

#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>

using namespace benchtrail::hip;

namespace {

Backend backendOf(const Options &options)
{
    const bool isCuda = options.target.empty()
                            ? !std::filesystem::exists(systemRoot() / "dev/kfd")
                                  && std::filesystem::exists(systemRoot() / "dev/nvidiactl")
                            : options.target.starts_with("sm_");
    return options.backend.value_or(isCuda ? Backend::Cuda : Backend::Hip);
}

void list(const Options &options)
{
    for (const Benchmark &benchmark : chosenBenchmarks(options))
        Line("benchmark").text("name", benchmark.name).text("summary", benchmark.summary).print();
}

void listGpus(const Options &options)
{
    for (const DeviceFacts &gpu : findDevicesEvenWithoutHip(backendOf(options)))
        lineFor(gpu).print();
}

void checkBindings(const Options &options)
{
    const Api api(backendOf(options));
    const Compiler compiler(api.backend, api.library.path());
    Line("bindings").text("library", api.library.path()).text("rtc", compiler.version()).print();
}

void compile(const Options &options)
{
    if (options.target.empty())
        throw Failure(Exit::BadUsage, "compile needs --target, such as gfx942 or sm_90");
    const Compiler compiler(backendOf(options));
    if (options.words.empty() && options.file.empty())
        compiler.compile(kernelText("gate"), "gate", options.target);
    std::map<std::string, std::string> codeOf = {{"", ""}};
    for (const Benchmark &benchmark : chosenBenchmarks(options)) {
        const Plan plan = benchmark.plan({.isSmall = options.isSmall});
        if (!codeOf.contains(plan.source)) {
            const std::string code = compiler.compile(plan.source, benchmark.name, options.target);
            codeOf[plan.source] = code;
            // A launcher's host may not have the folder. The error is ignored, and only the size is
            // reported.
            if (!options.savedCode.empty())
                std::ofstream(options.savedCode, std::ios::binary) << code;
        }
        const auto launches = std::ranges::count_if(
            plan.steps, [](const Step &step) { return std::holds_alternative<Launch>(step); });
        // A benchmark of several GPUs reports no dispatches, since they depend on the number of
        // GPUs.
        Line("result")
            .text("name", benchmark.name)
            .number("dispatches", benchmark.needsPeers ? 0 : static_cast<double>(launches))
            .number("size", static_cast<double>(codeOf[plan.source].size()))
            .text("toolchain", compiler.describe(codeOf[plan.source]))
            .print();
    }
}

void run(const Options &options)
{
    const Api api(backendOf(options));
    const std::vector<DeviceFacts> gpus = startingAt(findDevices(api), options.gpu.value_or(0));
    const Compiler compiler(api.backend, api.library.path());
    lineFor(gpus.front()).print();
    for (const Benchmark &benchmark : chosenBenchmarks(options))
        Runner{api, compiler, options, gpus}.run(benchmark);
}

void selfTest(Options options)
{
    options.isSmall = true;
    const std::vector<DeviceFacts> gpus = findDevices(Api(backendOf(options)));
    for (const DeviceFacts &gpu : gpus) {
        options.gpu = gpu.index;
        run(options);
    }
    Line("passed").number("gpus", static_cast<double>(gpus.size())).print();
}

} // namespace

int main(int count, char **words)
{
    try {
        const Options options = parseOptions({words + 1, words + count});
        const std::map<std::string, std::function<void(const Options &)>> actions = {
            {"list", list},
            {"gpus", listGpus},
            {"bindings", checkBindings},
            {"compile", compile},
            {"run", run},
            {"self-test", selfTest},
            {"hold", [](const Options &given) { hold(given, backendOf(given)); }},
            {"watch", watch}};
        if (const auto action = actions.find(options.action); action != actions.end()) {
            action->second(options);
            return 0;
        }
        const bool isAsked = options.action == "--help" || options.action == "-h";
        (isAsked ? std::cout : std::cerr) << usage;
        return static_cast<int>(isAsked ? Exit::Done : Exit::BadUsage);
    } catch (const Failure &failure) {
        std::cerr << "benchtrail-hip: " << failure.what() << '\n';
        return static_cast<int>(failure.exit);
    } catch (const std::exception &error) {
        std::cerr << "benchtrail-hip: " << error.what() << '\n';
        return static_cast<int>(Exit::Failed);
    }
}
