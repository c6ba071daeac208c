#include "app/cli/MappingFlags.h"
#include "app/cli/commands/CollectFlags.h"
#include "model/base/Text.h"

#include <algorithm>
#include <cstdlib>
#include <unistd.h>

namespace benchtrail {

namespace {

/// Whether `word` is a path or a program on PATH. The parser drops the `--`, so this is how a
/// single word is recognised as a command when no suite has that name.
bool isProgram(const std::string &word)
{
    if (contains(word, "/"))
        return true;
    const char *path = std::getenv("PATH");
    return std::ranges::any_of(split(path ? path : "", ':'), [&](std::string_view folder) {
        return access((std::filesystem::path(folder) / word).c_str(), X_OK) == 0;
    });
}

class CollectCommand : public Command
{
public:
    Usage usage() override
    {
        Usage usage{
            "collect",
            "Run benchmarks here or on a cluster, and store the results",
            "",
            "benchtrail collect hip --only 'hip/models/*'\n  benchtrail collect -- "
            "./my-benchmark --size 4096",
            {{"what", "hip | SUITE | -- COMMAND...",
              "What to run: hip for the built-in GPU benchmarks, the name of a [[suites]] entry in "
              "benchtrail.toml, or any command after --",
              &m_words},
             {"--list", "", "List the GPUs and what each suite would run, without running anything",
              &m_isList}}};
        m_flags.addTo(usage);
        m_mapping.addTo(usage);
        return usage;
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        const Project project = findProject(".", files);
        const std::vector<Suite> suites = readSuites(project.configFile);
        if (m_isList) {
            m_flags.report(console, [&](Warnings &warnings) {
                return offerCollections(project, suites, m_flags.requestFor(suites.front()).options,
                                        warnings, console);
            });
            return ExitCode::Done;
        }
        const Collection collection = m_flags.report(console, [&](Warnings &warnings) {
            return collectResults(project, request(suites), warnings, console);
        });
        if (std::ranges::all_of(collection.readings, [](const Reading &reading) {
                return reading.samples.status == Status::Failed;
            }))
            throw InputError("Every benchmark failed, and the failures were stored: "
                             + collection.readings.front().note);
        return ExitCode::Done;
    }

private:
    CollectRequest request(const std::vector<Suite> &suites) const
    {
        const std::string first = m_words.empty() ? "" : m_words.front();
        const bool isCommand =
            m_words.size() > 1
            || (!first.empty() && std::ranges::count(suites, first, &Suite::name) == 0
                && isProgram(first));
        CollectRequest request = m_flags.requestFor(
            isCommand ? Suite{.name = std::filesystem::path(first).filename(), .command = m_words}
                      : suiteNamed(suites, first));
        if (isCommand)
            request.folder = std::filesystem::current_path();
        request.mapping = m_mapping.mapping();
        request.kernels = m_mapping.kernelFiles();
        if (!request.mapping.pathPattern.empty())
            throw InputError(
                "--path-pattern is for files that are imported. Give --machine or --benchmark.");
        if (!request.mapping.benchmark.empty())
            request.suite.benchmark = request.mapping.benchmark;
        if (!request.mapping.format.empty())
            request.suite.format = request.mapping.format;
        return request;
    }

    Words m_words;
    bool m_isList = false;
    CollectFlags m_flags;
    MappingFlags m_mapping;
};

} // namespace

std::unique_ptr<Command> makeCollectCommand()
{
    return std::make_unique<CollectCommand>();
}

} // namespace benchtrail
