#include "collectors/suites/Launcher.h"
#include "importers/Format.h"
#include "importers/RunReader.h"
#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/results/Model.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {

namespace {

class CommandCollector : public Collector
{
public:
    explicit CommandCollector(const CollectJob &job) : m_job(job) {}

    SuitePreview preview() override { return {.commands = {commandLine(m_job.suite.command)}}; }

    void time(const RunReceiver &receive) override
    {
        const Suite &suite = m_job.suite;
        const RunReader reader(
            {.format = suite.format, .benchmark = suite.benchmark, .nameOfNameless = suite.name},
            m_job.config);
        const std::string kept = m_job.place.newRawName(suite.name).string() + ".result";
        const std::string file =
            suite.output.empty() ? kept : m_job.place.pathOf(suite.output).string();
        Words command = m_job.place.expand(suite.command);
        const bool writesFile = !suite.output.empty() || contains(joined(command, " "), "{output}");
        for (std::string &word : command)
            word = replaced(word, "{output}", file);

        std::string stamp;
        const Launched launched = launch(m_job, {.label = suite.name,
                                                 .command = command,
                                                 .holdsGpu = suite.usesGpu,
                                                 .gpu = suite.gpu,
                                                 .onStart = [&] { stamp = stampOf(file); },
                                                 .mayHaveRanks = true});
        const std::string &name = suite.benchmark.empty() ? suite.name : suite.benchmark;
        // A result file left by an earlier run must not be taken for this run's.
        if (!launched.outcome.succeeded() || (writesFile && stampOf(file) == stamp)) {
            receive(launched.failedRun(name, metrics::latency,
                                       launched.outcome.succeeded()
                                           ? "the command did not write " + file
                                           : launched.describeFailure()));
            return;
        }
        InputFile input{writesFile ? kept : launched.rawFile.string(),
                        {},
                        writesFile ? readFile(file) : launched.outcome.out};
        if (writesFile)
            writeFile(kept, input.bytes);
        std::vector<Run> runs = reader.read(input, m_job.warnings).value_or(std::vector<Run>());
        if (runs.empty())
            throw InputError(
                fmt::format("{} holds no results in a known format. The formats are: {}.",
                            input.name, formatNames()));
        const bool hasSeveralMachines = std::ranges::any_of(
            runs, [&](const Run &run) { return run.machine != runs.front().machine; });
        for (Run &run : runs)
            receive(placed(std::move(run), launched, hasSeveralMachines));
    }

private:
    Run placed(Run run, const Launched &launched, bool hasSeveralMachines) const
    {
        const Run here = launched.emptyRun();
        const bool belongsToTarget =
            isTarget(run.machine)
            && std::ranges::count(run.results, metrics::latency, &Result::metric) == 0;
        if (!belongsToTarget)
            run.machine = hasSeveralMachines ? here.machine + "/" + run.machine : here.machine;
        if (run.target.empty())
            run.target = here.target;
        run.time = here.time;
        for (const auto &[key, value] : here.tags)
            run.tags[key] = value;
        std::erase_if(run.results, [&](const Result &result) {
            return !m_job.options.admits(result.benchmark);
        });
        for (Result &result : run.results)
            result.tags.try_emplace(tags::command, commandLine(m_job.suite.command));
        if (!belongsToTarget)
            noteLoad(run, launched.load);
        return run;
    }

    const CollectJob &m_job;
};

} // namespace

std::unique_ptr<Collector> makeCommandCollector(const CollectJob &job)
{
    return std::make_unique<CommandCollector>(job);
}

} // namespace benchtrail
