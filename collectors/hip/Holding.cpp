#include "collectors/hip/Holding.h"

#include "collectors/hip/Failure.h"
#include "collectors/hip/GpuLock.h"
#include "collectors/hip/Line.h"
#include "collectors/hip/Runner.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <iostream>

namespace benchtrail::hip {

namespace {

[[noreturn]] void execute(std::vector<std::string> words)
{
    std::vector<char *> command(words.size() + 1);
    std::ranges::transform(words, command.begin(), [](std::string &word) { return word.data(); });
    execvp(command.front(), command.data());
    throw Failure(Exit::NotStarted,
                  words.front() + " could not be started: " + std::strerror(errno));
}

/// Writes the line in one call, because other ranks share the stream.
void report(const char *marker, const Line &line)
{
    std::cerr << marker + line.json() + '\n';
}

} // namespace

void hold(const Options &options, Backend backend)
{
    if (options.words.empty())
        throw Failure(Exit::BadUsage, "hold needs a command after --");
    std::optional<DeviceFacts> gpu;
    try {
        gpu = startingAt(findDevicesEvenWithoutHip(backend), options.gpu.value_or(0)).front();
    } catch (const Failure &) {
        if (options.gpu)
            throw;
        execute(options.words);
    }
    report(gpuMarker, lineFor(*gpu));
    const GpuLock lock({gpu->pciAddress}, options.waitSeconds, environment("BENCHTRAIL_LAUNCH"));
    std::vector<std::string> words = options.words;
    // Only the first rank watches the GPU. A later one would report the first as another user of
    // it.
    if (lock.isFirstOfLaunch())
        words.insert(words.begin(), {"/proc/self/exe", "watch", "--", gpu->pciAddress});
    execute(words);
}

void watch(const Options &options)
{
    if (options.words.size() < 2)
        throw Failure(Exit::BadUsage, "watch needs a PCI address and a command after --");
    Telemetry telemetry(systemRoot(), options.words.front());
    const pid_t child = fork();
    if (child < 0)
        throw Failure(Exit::NotStarted,
                      options.words[1] + " could not be started: " + std::strerror(errno));
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        execute({options.words.begin() + 1, options.words.end()});
    }
    telemetry.start();
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }

    // A command may leave the GPU idle for most of its time, so a low clock is no sign of
    // throttling.
    std::vector<std::string> doubts;
    Tags tags = telemetry.finish(0, doubts);
    addFlag(tags, doubts);
    report(loadMarker, Line("load").tags(tags));
    if (WIFSIGNALED(status)) {
        std::signal(WTERMSIG(status), SIG_DFL);
        std::raise(WTERMSIG(status));
    }
    std::exit(WEXITSTATUS(status));
}

} // namespace benchtrail::hip
