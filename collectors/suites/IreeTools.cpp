#include "collectors/suites/IreeTools.h"

#include "importers/ResultList.h"
#include "importers/RunReader.h"
#include "model/base/Files.h"
#include "model/base/Text.h"

namespace benchtrail {

namespace fs = std::filesystem;

namespace {

std::vector<Result> resultsIn(const CollectJob &job, const std::string &benchmark,
                              const char *format, const fs::path &file)
{
    const RunReader reader({.format = format, .benchmark = benchmark}, job.config);
    const std::vector<Run> runs =
        reader.read({file, {}, readFile(file)}, job.warnings).value_or(std::vector<Run>());
    return runs.empty() ? std::vector<Result>() : runs.front().results;
}

} // namespace

std::string ireeProgram(const CollectJob &job, const std::string &name)
{
    return job.suite.iree.tools.empty() ? name
                                        : (job.place.pathOf(job.suite.iree.tools) / name).string();
}

int ireeGpuOf(const Suite &suite)
{
    const std::size_t path = suite.iree.device.find("://");
    if (path == std::string::npos)
        return suite.gpu.value_or(0);
    const double index = parseNumber(suite.iree.device.substr(path + 3)).value_or(-1);
    if (!(index >= 0 && index <= 1000) && !suite.gpu)
        throw InputError("The device " + suite.iree.device
                         + " has no GPU number. Give the number with the suite's key `gpu`.");
    return suite.gpu ? *suite.gpu : static_cast<int>(index);
}

bool isCpuDevice(std::string_view device)
{
    return device.starts_with("local");
}

Words ireeBenchmarkCommand(const CollectJob &job, const Words &arguments)
{
    std::string device = job.suite.iree.device;
    if (job.suite.gpu && !isCpuDevice(device) && !contains(device, "://"))
        device += "://" + std::to_string(*job.suite.gpu);
    Words command = {ireeProgram(job, "iree-benchmark-module"), "--device=" + device,
                     "--benchmark_repetitions=10"};
    for (const Words &words : {arguments, job.place.expand(job.suite.iree.runFlags)})
        command.insert(command.end(), words.begin(), words.end());
    command.emplace_back("--benchmark_format=json");
    return command;
}

Run timeIreeModule(const CollectJob &job, const std::string &benchmark, const std::string &target,
                   const Words &arguments)
{
    const std::string &device = job.suite.iree.device;
    const bool holdsGpu = job.suite.usesGpu
                          && (device.starts_with("hip") || device.starts_with("amdgpu")
                              || device.starts_with("cuda"));
    const Launched launched =
        launch(job, {.label = benchmark,
                     .command = ireeBenchmarkCommand(job, arguments),
                     .holdsGpu = holdsGpu,
                     .gpu = holdsGpu ? std::optional(ireeGpuOf(job.suite)) : std::nullopt});
    Run run = launched.emptyRun();
    if (launched.outcome.succeeded())
        run.results = resultsIn(job, benchmark, "google-benchmark", launched.rawFile);
    // The throughput is only the inverse of the latency, and would report each change twice.
    std::erase_if(run.results,
                  [](const Result &result) { return result.metric != metrics::latency; });
    if (run.results.empty())
        run = launched.failedRun(benchmark, metrics::latency, launched.describeFailure());
    for (Result &result : run.results)
        result.tags[tags::command] = commandLine(launched.command);

    noteLoad(run, launched.load);
    const std::string driver = device.substr(0, device.find(':'));
    run.tags["device"] = device;
    if (!launched.gpu && !isCpuDevice(device)) {
        run.machine = "local/" + launched.host + "/" + driver;
        run.target = target;
    } else if (driver != "local-task" && driver != "hip" && driver != "cuda") {
        run.machine += "/" + driver;
    }
    return run;
}

Run describeIreeModule(const CollectJob &job, const std::string &benchmark,
                       const std::string &target, const fs::path &module,
                       const fs::path &statistics)
{
    ResultList size;
    size.add(benchmark, metrics::size, {units::bytes}, static_cast<double>(fs::file_size(module)));
    Run run{.machine = target,
            .target = target,
            .time = Time::now(),
            .origin = {module, "collect"},
            .results = size.take()};
    if (fs::exists(statistics)) {
        run.origin.path = statistics;
        for (Result &result : resultsIn(job, benchmark, "iree-compile-statistics", statistics))
            run.results.push_back(std::move(result));
    }
    attachKernelsOfModule(job, run, benchmark, module, statistics);
    return run;
}

} // namespace benchtrail
