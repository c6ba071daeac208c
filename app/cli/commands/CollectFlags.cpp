#include "app/cli/commands/CollectFlags.h"

#include "model/base/Text.h"
#include "model/results/Units.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {

namespace {

double durationOf(const char *flag, const std::string &text, double otherwise)
{
    if (!text.empty() && !parseDuration(text))
        throw InputError(
            fmt::format("{} {}: write a duration such as 90s, 10min or 2h.", flag, text));
    return text.empty() ? otherwise : *parseDuration(text);
}

} // namespace

void CollectFlags::addTo(Usage &usage)
{
    usage.arguments.insert(
        usage.arguments.end(),
        {{"--only", "GLOB", "Run only the benchmarks whose names match this pattern. Repeatable",
          &m_options.only},
         {"--gpu", "N|all|none",
          "The number of the GPU to use. With all, the suite hip runs on each GPU in turn. With "
          "none, any other suite or command uses no GPU",
          &m_gpu},
         {"--target", "NAME", "Compile for this GPU architecture, such as gfx942. Repeatable",
          &m_targets},
         {"--compile-only", "",
          "Only compile, and record the dispatch count and the binary size. This needs no GPU",
          &m_options.isCompileOnly},
         {"--small", "", "Run the built-in benchmarks at tiny sizes, under the names hip/small/*",
          &m_options.isSmall},
         {"--backend",
          "NAME",
          "The GPU runtime to use. The default is hip, or cuda if only NVIDIA's driver is loaded",
          &m_options.backend,
          false,
          {"hip", "cuda"}},
         {"--launcher", "WORDS",
          "Start the benchmarks through this command, such as 'srun --gpus=1' or 'ssh node7'",
          &m_launcher},
         {"--timeout", "DURATION",
          "Stop a benchmark command that runs longer than this. The default is the suite's limit, "
          "or else 10min",
          &m_timeLimit},
         {"--retries", "N", "How many times to retry a command that fails", &m_retries},
         jsonFlag(m_isJson)});
}

void CollectFlags::addWithRangeTo(Usage &usage)
{
    usage.arguments.insert(usage.arguments.end(),
                           {{"--suite", "NAME",
                             "The suite that builds and measures each revision. It can be left out "
                             "if the config has only one",
                             &m_suite},
                            {"--metric", "GLOB",
                             "Compare only the metrics that match this pattern. No GPU is needed "
                             "for dispatches, size, scratch, matrix_kernels or occupancy",
                             &m_metric},
                            {"--time", "DURATION",
                             "How long to keep measuring a pair of commits before calling it "
                             "inconclusive. The default is 5min",
                             &m_time},
                            {"--threshold", "PERCENT",
                             "The smallest change that counts, such as 3%. The default comes from "
                             "the config's rules, or else is 2% for times",
                             &m_threshold}});
    addTo(usage);
}

CollectRequest CollectFlags::requestFor(Suite suite) const
{
    CollectOptions options = m_options;
    options.usesEveryGpu = m_gpu == "all" && suite.type == Suite::Type::Hip;
    if (m_gpu == "none" && suite.type != Suite::Type::Hip) {
        suite.usesGpu = false;
    } else if (!m_gpu.empty() && !options.usesEveryGpu) {
        if (m_gpu.size() > 3 || !std::ranges::all_of(m_gpu, isDigit))
            throw InputError(fmt::format("--gpu {}: give a GPU's number, or {}.", m_gpu,
                                         suite.type == Suite::Type::Hip ? "all" : "none"));
        suite.usesGpu = true;
        suite.gpu = std::stoi(m_gpu);
    }
    if (!m_targets.empty())
        suite.targets = m_targets;
    if (!m_launcher.empty()) {
        const std::vector<std::string_view> words = split(m_launcher, ' ');
        suite.launcher.assign(words.begin(), words.end());
        std::erase(suite.launcher, "");
    }
    suite.timeLimit = durationOf("--timeout", m_timeLimit, suite.timeLimit);
    suite.retries = m_retries.value_or(suite.retries);
    return {std::move(suite), std::move(options)};
}

RangeRequest CollectFlags::rangeRequest(const Project &project) const
{
    const std::vector<Suite> suites = readSuites(project.configFile);
    if (m_suite.empty() && suites.size() == 1 && suites.front().kernels.empty())
        throw InputError("The config has no suite that says how to build and measure a revision. "
                         "Add one under [[suites]] in benchtrail.toml; `benchtrail init` writes an "
                         "example. For the built-in benchmarks, give --suite hip.");
    RangeRequest request{requestFor(
        m_suite.empty() && suites.size() <= 2 ? suites.back() : suiteNamed(suites, m_suite))};
    request.rules = {m_metric, durationOf("--time", m_time, request.rules.seconds),
                     parsePercentage(m_threshold)};
    if (!m_threshold.empty() && !request.rules.threshold)
        throw InputError(
            fmt::format("--threshold {}: write a percentage, such as 3%.", m_threshold));
    return request;
}

} // namespace benchtrail
