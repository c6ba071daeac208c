#include "collectors/suites/Batch.h"

#include "collectors/suites/Launcher.h"
#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace benchtrail {

namespace fs = std::filesystem;

namespace {

Words::const_iterator sbatchIn(const Words &launcher)
{
    return std::ranges::find_if(launcher,
                                [](const fs::path &word) { return word.filename() == "sbatch"; });
}

/// Runs scancel, because killing sbatch does not end its job.
void cancel(const Words &launcher, const std::string &jobName, const CollectJob &job)
{
    Words command(launcher.begin(), sbatchIn(launcher) + 1);
    command.back() = fs::path(command.back()).replace_filename("scancel");
    command.push_back("--name=" + jobName);
    Progress unstoppable;
    try {
        runProcess(
            {.command = command, .folder = job.place.folder, .timeLimit = std::chrono::seconds(30)},
            unstoppable);
    } catch (const MachineError &error) {
        job.warnings.add("jobs that were not cancelled",
                         fmt::format("The job {} may still run: {}", jobName, error.what()));
    }
}

} // namespace

ProcessOutcome runBatchJob(Words launcher, ProcessRequest process, const std::string &launchId,
                           const CollectJob &job)
{
    const std::string stem = job.place.newRawName("job");
    const std::string name = "benchtrail-" + launchId;
    writeFile(stem + ".sh", fmt::format("#!/bin/sh\nexec {}\n", commandLine(process.command)));
    const std::string pattern = replaced(stem, "%", "%%");
    Words arguments = {"--wait",
                       "--quiet",
                       "--job-name=" + name,
                       "--output=" + pattern + ".stdout",
                       "--error=" + pattern + ".stderr",
                       stem + ".sh"};
    // With `ssh login sbatch`, a shell on the login node reads the arguments.
    if (goesThrough(launcher, "ssh"))
        arguments = Words{commandLine(arguments)};
    launcher.insert(launcher.end(), arguments.begin(), arguments.end());
    process.command = launcher;
    const auto onLine = std::exchange(process.onLine, nullptr);

    ProcessOutcome outcome;
    try {
        outcome = runProcess(process, job.progress);
    } catch (const Cancelled &) {
        cancel(launcher, name, job);
        throw;
    }
    if (outcome.end == ProcessOutcome::End::TimedOut)
        cancel(launcher, name, job);
    const auto written = [&](const char *ending) {
        return fs::exists(stem + ending) ? readFile(stem + ending) : "";
    };
    outcome.out = written(".stdout");
    outcome.err += written(".stderr");
    for (const std::string_view line :
         onLine ? split(outcome.out, '\n') : std::vector<std::string_view>())
        onLine(line);
    return outcome;
}

} // namespace benchtrail
