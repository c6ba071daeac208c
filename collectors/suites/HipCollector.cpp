#include "collectors/suites/Launcher.h"
#include "collectors/suites/WorkerOutput.h"
#include "importers/ResultList.h"
#include "model/base/Text.h"
#include "model/results/Model.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {

namespace {

struct HipBenchmark
{
    std::string name;
    std::string summary;
    /// The worker's arguments that select this benchmark.
    Words arguments;
};

void addCompileMetrics(ResultList &results, const std::string &name, const WorkerLine &line)
{
    if (line.dispatches > 0)
        results.add(name, metrics::dispatches, {units::count}, line.dispatches);
    if (line.size > 0)
        results.add(name, metrics::size, {units::bytes}, line.size);
}

void noteToolchain(Run &run, const WorkerLine &line)
{
    if (!line.toolchain.empty())
        run.tags[tags::toolchain] = line.toolchain;
}

void addTimes(ResultList &results, const std::string &name, const WorkerLine &line)
{
    const auto add = [&](const char *metric, const char *unit, double amount) {
        Result &result = results.add(name, metric, {unit}, Status::Ok);
        result.tags = line.tags;
        for (const double seconds : line.samples)
            result.samples.values.push_back(amount > 0 ? amount / seconds : seconds);
    };
    add(metrics::latency, units::seconds, 0);
    if (std::ranges::count(line.samples, 0.0) > 0)
        return;
    if (line.bytes > 0)
        add(metrics::bandwidth, units::bytesPerSecond, line.bytes);
    if (line.operations > 0)
        add(metrics::throughput, units::flopsPerSecond, line.operations);
}

/// Each benchmark gets a process of its own, so that a crash or a hang loses no other.
class HipCollector : public Collector
{
public:
    explicit HipCollector(const CollectJob &job) : m_job(job) {}

    SuitePreview preview() override
    {
        SuitePreview preview{.commands = {"benchtrail-hip run BENCHMARK"}};
        for (const HipBenchmark &benchmark : benchmarks()) {
            preview.benchmarks.push_back({benchmark.name, benchmark.summary});
            if (benchmark.arguments.front() == "--file")
                preview.commands.push_back("benchtrail-hip run "
                                           + commandLine(benchmark.arguments));
        }
        return preview;
    }

    void compile(const RunReceiver &receive) override
    {
        for (const std::string &target : m_job.suite.targets) {
            for (const HipBenchmark &benchmark : benchmarks()) {
                const std::filesystem::path module =
                    m_job.place.scratch / slugOf(fmt::format("{} {}", benchmark.name, target));
                std::filesystem::create_directories(m_job.place.scratch);
                Words options = {"--target", target};
                // A worker that the config names may be of a release that lacks the flag.
                if (m_job.suite.worker.empty())
                    options.insert(options.end(), {"--save", module});
                const Launched launched =
                    launch(m_job, {"Compiling " + benchmark.name,
                                   commandFor("compile", options, benchmark)});
                ResultList results;
                Run run = launched.emptyRun();
                for (const std::string_view text : split(launched.outcome.out, '\n')) {
                    const WorkerLine line = parseWorkerLine(text);
                    addCompileMetrics(results, benchmark.name, line);
                    noteToolchain(run, line);
                }
                run.results = results.take();
                if (!launched.outcome.succeeded())
                    run = launched.failedRun(benchmark.name, metrics::size,
                                             launched.describeFailure());
                else if (std::filesystem::exists(module))
                    attachKernelsOfModule(m_job, run, benchmark.name, module);
                run.machine = run.target = target;
                receive(std::move(run));
            }
        }
    }

    void time(const RunReceiver &receive) override
    {
        if (m_gpus.empty())
            m_gpus = findGpus(m_job);
        const int chosen = m_job.suite.gpu.value_or(0);
        if (chosen >= std::ssize(m_gpus))
            throw MachineError(
                fmt::format("There is no GPU {}; the last is {}.", chosen, m_gpus.size() - 1));
        for (const Gpu &gpu : m_gpus) {
            if (!m_job.options.usesEveryGpu && gpu.index != chosen)
                continue;
            for (const HipBenchmark &benchmark : benchmarks()) {
                if (m_job.options.admits(benchmark.name))
                    time(benchmark, gpu, receive);
            }
        }
    }

private:
    const std::vector<HipBenchmark> &benchmarks()
    {
        if (!m_benchmarks.empty())
            return m_benchmarks;
        const std::string prefix =
            m_job.suite.benchmark.empty() ? "hip/" : m_job.suite.benchmark + "/";
        // Never the config's worker or launcher: a preview runs nothing that the config names.
        const ProcessOutcome list =
            runProcess({.command = {siblingProgram("benchtrail-hip"), "list"}}, m_job.progress);
        for (const std::string_view text : split(list.out, '\n')) {
            if (const WorkerLine line = parseWorkerLine(text);
                line.type == WorkerLine::Type::Benchmark)
                m_benchmarks.push_back(
                    {prefix + (m_job.options.isSmall ? "small/" : "") + line.name,
                     line.text,
                     {line.name}});
        }
        for (const UserKernel &kernel : m_job.suite.kernels) {
            Words arguments = {"--file",  m_job.place.pathOf(kernel.file),
                               "--entry", kernel.entry,
                               "--grid",  kernel.grid,
                               "--block", kernel.block};
            if (!kernel.reference.empty())
                arguments.insert(arguments.end(), {"--reference", kernel.reference});
            for (const std::string &argument : kernel.arguments)
                arguments.insert(arguments.end(), {"--argument", argument});
            m_benchmarks.push_back({prefix + kernel.name, kernel.file, arguments});
        }
        std::erase_if(m_benchmarks, [&](const HipBenchmark &benchmark) {
            return !m_job.options.admits(benchmark.name);
        });
        return m_benchmarks;
    }

    Words commandFor(const std::string &action, const Words &options,
                     const HipBenchmark &benchmark) const
    {
        Words command = workerCommand(m_job, action);
        command.insert(command.end(), options.begin(), options.end());
        if (m_job.options.isSmall)
            command.emplace_back("--small");
        command.insert(command.end(), benchmark.arguments.begin(), benchmark.arguments.end());
        return command;
    }

    /// Times one benchmark. A launcher may run it on another GPU than `gpu`, so the GPU that the
    /// worker reports is the one recorded.
    void time(const HipBenchmark &benchmark, Gpu gpu, const RunReceiver &receive) const
    {
        WorkerLine outcome;
        Reading live{{benchmark.name, metrics::latency}, units::seconds, {.status = Status::Ok}};
        const auto follow = [&](std::string_view text) {
            WorkerLine line = parseWorkerLine(text);
            gpu = line.gpu.value_or(gpu);
            if (line.type == WorkerLine::Type::Samples) {
                live.key.machine = machineName(gpu.host, gpu);
                live.samples.values.insert(live.samples.values.end(), line.samples.begin(),
                                           line.samples.end());
                m_job.onReading(live);
            } else if (line.type != WorkerLine::Type::Other) {
                outcome = std::move(line);
            }
        };
        Launched launched = launch(
            m_job, {.label = benchmark.name,
                    .command = commandFor("run", {"--gpu", std::to_string(gpu.index)}, benchmark),
                    .onStart =
                        [&] {
                            live.samples.values.clear();
                            outcome = {};
                        },
                    .onLine = follow});
        launched.gpu = gpu;
        if (!launched.outcome.succeeded() || outcome.type == WorkerLine::Type::Other) {
            launched.outcome.out.clear();
            receive(
                launched.failedRun(benchmark.name, metrics::latency, launched.describeFailure()));
            return;
        }

        ResultList results;
        if (outcome.type == WorkerLine::Type::Skipped)
            results.add(benchmark.name, metrics::latency, {units::seconds}, Status::Skipped)
                .tags[tags::message] = outcome.text;
        else
            addTimes(results, benchmark.name, outcome);
        Run run = launched.emptyRun();
        noteToolchain(run, outcome);
        noteLoad(run, outcome.tags);
        // Compile metrics belong to the target, unless they depend on the number of GPUs.
        if (isTarget(gpu.target) && !outcome.tags.contains("gpus")) {
            run.results = results.take();
            receive(run);
            run.machine = gpu.target;
            // What was compiled does not depend on the card.
            std::erase_if(run.tags, [](const auto &tag) {
                return tag.first != tags::toolchain && tag.first != tags::driver
                       && tag.first != tags::backend;
            });
        }
        if (std::ranges::count(m_job.suite.targets, gpu.target) == 0)
            addCompileMetrics(results, benchmark.name, outcome);
        run.results = results.take();
        receive(std::move(run));
    }

    const CollectJob &m_job;
    std::vector<HipBenchmark> m_benchmarks;
    std::vector<Gpu> m_gpus;
};

} // namespace

std::unique_ptr<Collector> makeHipCollector(const CollectJob &job)
{
    return std::make_unique<HipCollector>(job);
}

} // namespace benchtrail
