#include "collectors/suites/IreeCompiler.h"
#include "collectors/suites/IreeTools.h"
#include "importers/ResultList.h"
#include "model/base/Text.h"
#include "model/results/Model.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {

namespace fs = std::filesystem;

namespace {

class IreeModelCollector : public Collector
{
public:
    explicit IreeModelCollector(const CollectJob &job)
        : m_job(job), m_iree(job.suite.iree), m_compiler(job),
          m_name(job.suite.benchmark.empty() ? job.suite.name : job.suite.benchmark)
    {
    }

    SuitePreview preview() override
    {
        SuitePreview preview{.benchmarks = {{m_name, m_iree.model}}};
        const std::string ofDevice = isCpuDevice(m_iree.device) ? "cpu" : "gfxNNN";
        for (const std::string &target :
             m_job.suite.targets.empty() ? Words{ofDevice} : m_job.suite.targets)
            preview.commands.push_back(commandLine(m_compiler.previewCommand(target, "MODULE")));
        if (!m_iree.device.empty())
            preview.commands.push_back(
                commandLine(ireeBenchmarkCommand(m_job, runArguments("MODULE"))));
        return preview;
    }

    void compile(const RunReceiver &receive) override
    {
        if (!m_job.options.admits(m_name))
            return;
        for (const std::string &target :
             m_job.suite.targets.empty() ? Words{targetOfDevice()} : m_job.suite.targets)
            compile(target, receive);
    }

    void time(const RunReceiver &receive) override
    {
        if (m_iree.device.empty() || !m_job.options.admits(m_name))
            return;
        const std::string target = targetOfDevice();
        if (!m_compiledBy.contains(target))
            compile(target, receive);
        if (m_compiledBy.at(target).empty())
            return;
        Run run;
        try {
            run = timeIreeModule(m_job, m_name, target, runArguments(moduleFor(target)));
        } catch (const MachineError &error) {
            throw MachineError(fmt::format(
                "{} With --compile-only, the model is compiled but not run.", error.what()));
        }
        // Old modules are deleted, so the result also says how to compile this one again.
        for (Result &result : run.results)
            result.tags["compile_command"] = m_compiledBy.at(target);
        receive(withToolchain(std::move(run)));
    }

private:
    std::string targetOfDevice()
    {
        if (isCpuDevice(m_iree.device))
            return "cpu";
        if (m_iree.device.starts_with("vulkan") || !m_job.suite.usesGpu) {
            if (m_job.suite.targets.empty())
                throw InputError(fmt::format("The suite {} needs `targets`: the module for the "
                                             "first target is what runs on {}.",
                                             m_job.suite.name, m_iree.device));
            return m_job.suite.targets.front();
        }
        if (m_gpus.empty())
            m_gpus = findGpus(m_job);
        return m_gpus[std::min(static_cast<std::size_t>(ireeGpuOf(m_job.suite)), m_gpus.size() - 1)]
            .target;
    }

    fs::path moduleFor(const std::string &target) const
    {
        return m_job.place.scratch / (slugOf(target) + ".vmfb");
    }

    Words runArguments(const fs::path &module) const
    {
        Words arguments = {"--module=" + module.string(), "--function=" + m_iree.function};
        for (const std::string &input : m_iree.inputs)
            arguments.push_back("--input=" + m_job.place.expand(input));
        return arguments;
    }

    void compile(const std::string &target, const RunReceiver &receive)
    {
        const std::string statistics =
            m_job.place.newRawName(m_name + " " + target).string() + ".csv";
        fs::create_directories(m_job.place.scratch);
        // Only the CSV form names each dispatch.
        const Words command =
            m_compiler.command(target, moduleFor(target),
                               {"--iree-scheduling-dump-statistics-format=csv",
                                "--iree-scheduling-dump-statistics-file=" + statistics});
        const Launched launched =
            launch(m_job, {.label = fmt::format("Compiling {} for {}", m_name, target),
                           .command = command,
                           .isTimed = true});
        m_compiledBy[target] = launched.outcome.succeeded() ? commandLine(command) : "";
        if (!launched.outcome.succeeded()) {
            const std::string cause = replaced(launched.outcome.describeFailure(), "<stdin>",
                                               m_job.place.pathOf(m_iree.model).native());
            Run failed = launched.failedRun(m_name, metrics::size, "iree-compile " + cause);
            placeSize(failed, target);
            failed.target = target;
            receive(std::move(failed));
            return;
        }
        receiveModule(
            withToolchain(describeIreeModule(m_job, m_name, target, moduleFor(target), statistics)),
            receive);

        // Unlike the other compile metrics, this one depends on the host.
        ResultList results;
        results.add(m_name, "compile_time", {units::seconds}, launched.seconds);
        Run run = launched.emptyRun();
        run.machine = fmt::format("local/{}/{}", launched.host, target);
        run.target = target;
        run.results = results.take();
        receive(withToolchain(std::move(run)));
    }

    /// Gives a run the machine that a module's size belongs to. That is the target, except that
    /// each kind of CPU gets a machine of its own, since its code has a different size.
    void placeSize(Run &run, const std::string &target)
    {
        const std::string cpu = slugOf(target == "cpu" ? m_compiler.targetCpu() : "");
        run.machine = cpu.empty() ? target : std::string(cpuMachinePrefix) + cpu;
        if (!cpu.empty())
            run.tags[targetCpuTag] = cpu;
    }

    void receiveModule(Run run, const RunReceiver &receive)
    {
        Run ofSize = run;
        placeSize(ofSize, run.target);
        if (ofSize.machine == run.machine)
            return receive(std::move(run));
        ofSize.kernels.clear();
        std::erase_if(ofSize.results,
                      [](const Result &result) { return result.metric != metrics::size; });
        std::erase_if(run.results,
                      [](const Result &result) { return result.metric == metrics::size; });
        receive(std::move(run));
        receive(std::move(ofSize));
    }

    Run withToolchain(Run run)
    {
        if (const std::string toolchain = m_compiler.toolchain(); !toolchain.empty())
            run.tags[tags::toolchain] = toolchain;
        return run;
    }

    const CollectJob &m_job;
    const IreeSettings &m_iree;
    IreeCompiler m_compiler;
    std::string m_name;
    std::vector<Gpu> m_gpus;
    /// For each target, the command that made its module. Empty where that failed.
    std::map<std::string, std::string> m_compiledBy;
};

} // namespace

std::unique_ptr<Collector> makeIreeModelCollector(const CollectJob &job)
{
    return std::make_unique<IreeModelCollector>(job);
}

} // namespace benchtrail
