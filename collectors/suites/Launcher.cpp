#include "collectors/suites/Launcher.h"

#include "collectors/hip/Failure.h"
#include "collectors/suites/Batch.h"
#include "collectors/suites/WorkerOutput.h"
#include "importers/ResultList.h"
#include "model/base/Files.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <random>
#include <set>
#include <unistd.h>

namespace benchtrail {

namespace {

constexpr std::string_view hostMarker = "benchtrail-host ";
constexpr std::string_view timesMarker = "benchtrail-times ";
constexpr std::string_view workerPrefix = "benchtrail-hip: ";

// Pieces of the shell script that the launcher runs on the remote host. The command reaches the
// script as "$@", so the shell never parses its words.
constexpr const char *reportHost =
    R"sh(echo "benchtrail-host $(uname -n)" >&2; cd "$1" || exit 127; shift; export BENCHMARK_FORMAT=json; )sh";
constexpr const char *passOverMissingWorker =
    R"sh(command -v "$1" >/dev/null || { while [ "$1" != -- ]; do shift; done; shift; }; )sh";

constexpr const char *onlyFirstRank = R"sh([ "${SLURM_PROCID:-0}" = 0 ] || exit 0; )sh";
constexpr const char *runAndTime =
    R"sh(start=$(date +%s.%N); "$@"; status=$?; echo "benchtrail-times $start $(date +%s.%N)" >&2; exit $status)sh";
/// Kills the command when the connection is lost, which sshd does not do.
constexpr const char *endWithConnection =
    R"sh((while kill -0 $$; do kill -0 $PPID || kill -9 0; sleep 1; done) >/dev/null 2>&1 & )sh";

std::string thisHost()
{
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    return name.data();
}

/// The request's command, wrapped in the worker's GPU lock and the launcher's script as needed.
Words commandForLauncher(const CollectJob &job, const LaunchRequest &request,
                         const std::string &launchId)
{
    Words command = request.command;
    if (request.holdsGpu) {
        Words hold = workerCommand(job, "hold");
        if (request.gpu)
            hold.insert(hold.end(), {"--gpu", std::to_string(*request.gpu)});
        hold.emplace_back("--");
        command.insert(command.begin(), hold.begin(), hold.end());
    }
    const Words &launcher = job.suite.launcher;
    if (launcher.empty())
        return command;

    // sbatch gets the command in a script file, which ssh does not see.
    const bool isSsh = goesThrough(launcher, "ssh") && !goesThrough(launcher, "sbatch");
    const bool isSrun = goesThrough(launcher, "srun");
    const std::string script =
        fmt::format("{}{}export BENCHTRAIL_LAUNCH={}; {}{}{}",
                    isSrun && !request.mayHaveRanks ? onlyFirstRank : "", reportHost, launchId,
                    request.holdsGpu && !request.gpu ? passOverMissingWorker : "",
                    isSsh ? endWithConnection : "", request.isTimed ? runAndTime : R"(exec "$@")");
    command.insert(command.begin(), {"sh", "-c", script, "sh", job.place.folder});
    // ssh joins its arguments with spaces, and hands them to a shell. With `ssh login srun` they
    // become arguments of srun, which would take `exec` for a program.
    return isSsh ? Words{(isSrun ? "" : "exec ") + commandLine(command)} : command;
}

/// Removes the lines with that marker from the log, and returns the text after the marker. Each
/// rank of a job writes such a line, in no fixed order, so the one that sorts first is used.
std::string takeLine(std::string &log, std::string_view marker)
{
    std::set<std::string> lines;
    for (std::size_t start = 0; (start = log.find(marker, start)) != std::string::npos;) {
        const std::string line(firstLine(std::string_view(log).substr(start)));
        log.erase(start, line.size() + 1);
        lines.emplace(trimmed(line.substr(marker.size())));
    }
    return lines.empty() ? "" : *lines.begin();
}

bool exitedWith(const ProcessOutcome &outcome, hip::Exit exit)
{
    return outcome.end == ProcessOutcome::End::Exited && outcome.exitCode == static_cast<int>(exit);
}

bool foundGpuBusy(const ProcessOutcome &outcome)
{
    return exitedWith(outcome, hip::Exit::GpuBusy) && contains(outcome.err, workerPrefix);
}

/// Runs the command once, and leaves the whole command line in `process` for the log.
ProcessOutcome runOnce(const CollectJob &job, const LaunchRequest &request, ProcessRequest &process)
{
    std::random_device dice;
    const std::string launchId = fmt::format("{:08x}{:08x}", dice(), dice());
    const Words launcher = job.place.expand(job.suite.launcher);
    process.command = commandForLauncher(job, request, launchId);
    request.onStart();
    if (goesThrough(launcher, "sbatch"))
        return runBatchJob(launcher, process, launchId, job);
    process.command.insert(process.command.begin(), launcher.begin(), launcher.end());
    return runProcess(process, job.progress);
}

Launched attempt(const CollectJob &job, const LaunchRequest &request)
{
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;
    // Google Benchmark then prints JSON without being asked.
    ProcessRequest process{.folder = job.place.folder,
                           .environment = {{"BENCHMARK_FORMAT", "json"}},
                           .timeLimit = std::chrono::duration_cast<std::chrono::milliseconds>(
                               Seconds(job.suite.timeLimit)),
                           .phase = request.label,
                           .onLine = request.onLine,
                           .hiddenVariables = job.place.hiddenVariables()};
    Launched launched{request.command};
    // A wait for the GPU has a limit of its own, long enough for the other collector's command.
    const auto endOfWait = Clock::now() + Seconds(2 * job.suite.timeLimit);
    do {
        const auto start = Clock::now();
        launched.outcome = runOnce(job, request, process);
        launched.seconds = Seconds(Clock::now() - start).count();
        process.phase = request.label + ", after another collector";
    } while (foundGpuBusy(launched.outcome) && Clock::now() < endOfWait);
    if (foundGpuBusy(launched.outcome))
        throw MachineError(fmt::format("{} It was still busy after twice the timeout. Try again "
                                       "later, or choose another GPU with --gpu.",
                                       takeLine(launched.outcome.err, workerPrefix)));

    if (!job.place.raw.empty()) {
        const std::string name = job.place.newRawName(request.label);
        launched.rawFile = name + ".out";
        writeFile(launched.rawFile, launched.outcome.out);
        writeFile(name + ".log",
                  fmt::format("$ {}\n{}", commandLine(process.command), launched.outcome.err));
    }
    launched.host =
        job.suite.launcher.empty() ? thisHost() : takeLine(launched.outcome.err, hostMarker);
    launched.gpu = parseWorkerLine(takeLine(launched.outcome.err, hip::gpuMarker)).gpu;
    launched.load = parseWorkerLine(takeLine(launched.outcome.err, hip::loadMarker)).tags;
    const std::string times = takeLine(launched.outcome.err, timesMarker);
    if (const std::vector<std::string_view> ends = split(times, ' ');
        ends.size() == 2 && parseNumber(ends[0]) && parseNumber(ends[1]))
        launched.seconds = *parseNumber(ends[1]) - *parseNumber(ends[0]);
    return launched;
}

void throwIfMachineLacks(const CollectJob &job, const LaunchRequest &request, Launched launched)
{
    const bool isLacking = exitedWith(launched.outcome, hip::Exit::MachineLacks)
                           || exitedWith(launched.outcome, hip::Exit::NotStarted);
    if (const std::string cause = takeLine(launched.outcome.err, workerPrefix);
        isLacking && !cause.empty())
        throw MachineError(cause);
    if (!job.suite.launcher.empty()
        && (launched.host.empty() || exitedWith(launched.outcome, hip::Exit::NotStarted)))
        throw MachineError(fmt::format("{} did not start {}. It {}", job.suite.launcher.front(),
                                       request.command.front(),
                                       launched.outcome.describeFailure()));
}

} // namespace

bool goesThrough(const Words &launcher, std::string_view program)
{
    return std::ranges::any_of(
        launcher, [&](const std::filesystem::path &word) { return word.filename() == program; });
}

Launched launch(const CollectJob &job, const LaunchRequest &request)
{
    Launched launched = attempt(job, request);
    for (int retry = 0; retry < job.suite.retries && !launched.outcome.succeeded(); ++retry) {
        job.warnings.add("retries", fmt::format("Tried again: {}", launched.describeFailure()));
        launched = attempt(job, request);
    }
    throwIfMachineLacks(job, request, launched);
    return launched;
}

std::string Launched::describeFailure() const
{
    return fmt::format("{} {}", std::filesystem::path(command.front()).filename().string(),
                       outcome.describeFailure());
}

Run Launched::emptyRun() const
{
    Run run{.machine = machineName(host, gpu),
            .target = gpu ? gpu->target : "cpu",
            .time = Time::now(),
            .origin = {rawFile, "collect"}};
    if (gpu) {
        run.tags = gpu->settings;
        run.tags.insert({{tags::gpu, gpu->name},
                         {tags::driver, gpu->driver},
                         {tags::backend, gpu->backend},
                         {"pci", gpu->pciAddress}});
    }
    run.tags[tags::host] = host;
    std::erase_if(run.tags, [](const auto &tag) { return tag.second.empty(); });
    return run;
}

Run Launched::failedRun(const std::string &benchmark, const std::string &metric,
                        const std::string &cause) const
{
    ResultList results;
    results
        .add(benchmark, metric, {metric == metrics::size ? units::bytes : units::seconds},
             Status::Failed)
        .tags = {{tags::message, cause}, {tags::command, commandLine(command)}};
    Run run = emptyRun();
    run.results = results.take();
    return run;
}

Words workerCommand(const CollectJob &job, const std::string &action)
{
    Words command = {job.suite.worker.empty() ? siblingProgram("benchtrail-hip").string()
                                              : job.place.expand(job.suite.worker),
                     action, "--wait", fmt::format("{}", std::min(job.suite.timeLimit / 10, 30.0))};
    if (!job.options.backend.empty())
        command.insert(command.end(), {"--backend", job.options.backend});
    return command;
}

std::vector<Gpu> findGpus(const CollectJob &job)
{
    const Launched launched = launch(job, {"Looking for GPUs", workerCommand(job, "gpus")});
    std::vector<Gpu> gpus;
    for (const std::string_view line : split(launched.outcome.out, '\n')) {
        if (const std::optional<Gpu> gpu = parseWorkerLine(line).gpu)
            gpus.push_back(*gpu);
    }
    if (gpus.empty())
        throw MachineError("No GPU was found: " + launched.describeFailure());
    return gpus;
}

void noteLoad(Run &run, const Tags &load)
{
    for (Result &result : run.results)
        result.tags.insert(load.begin(), load.end());
    // A run's tags are what an incident can name as its cause.
    const auto flag = load.find(tags::flag);
    if (load.contains("busy_before_percent") || load.contains("other_processes"))
        run.tags["gpu_use"] = flag != load.end()
                                      && (contains(flag->second, "busy before")
                                          || contains(flag->second, "another process"))
                                  ? "shared"
                                  : "alone";
}

std::string machineName(const std::string &host, const std::optional<Gpu> &gpu)
{
    if (!gpu)
        return fmt::format("local/{}/cpu", host);
    return fmt::format("local/{}/{}{}@{}", host, gpu->backend == "hip" ? "" : gpu->backend + ":",
                       slugOf(gpu->target),
                       gpu->pciAddress.substr(gpu->pciAddress.starts_with("0000:") ? 5 : 0));
}

} // namespace benchtrail
