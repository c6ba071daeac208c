#include "collectors/revisions/Build.h"

#include "importers/kernels/KernelFiles.h"
#include "model/base/Files.h"
#include "model/base/Process.h"

#include <fmt/format.h>

namespace benchtrail {

namespace fs = std::filesystem;

Build::Build(const CollectJob &job, const fs::path &source, const fs::path &folder, RunStore store)
    : m_options(job.options), m_job{job.suite, m_options,    job.config,
                                    job.place, job.progress, job.warnings},
      m_store(std::move(store)), m_tree(source, folder / "tree", job.warnings, job.progress)
{
    Workplace &place = m_job.place;
    place.folder =
        (folder / "tree" / place.folder.lexically_relative(place.tree)).lexically_normal();
    place.tree = folder / "tree";
    place.build = folder / "build";
    place.scratch = folder / "modules";
    place.commit.clear();
    place.isClone = true;

    fs::create_directories(place.build);
}

std::string Build::moveTo(const TreeState &state)
{
    m_job.place.commit = state.commit;
    m_state.reset();
    m_kernels.clear();
    m_compiled.clear();
    std::string failure = m_tree.moveTo(state);
    if (failure.empty())
        failure = prepare();
    if (!failure.empty())
        return failure;
    m_state = state;
    m_pins = readPins(m_job);
    m_collector = makeCollector(m_job);
    m_collector->compile(keepIn(m_compiled));
    for (Run &run : m_compiled)
        std::erase_if(run.results, [](const Result &result) { return result.kind != Kind::Exact; });
    readKernels();
    return {};
}

void Build::readKernels()
{
    const std::string &commit = m_state->innermostCommit();
    for (const Run &run : m_compiled) {
        for (const AttachedKernels &kernels : run.kernels)
            m_kernels.push_back({kernels.benchmark, run.machine, commit, kernels.set});
    }
    KernelSet ofBinaries;
    try {
        for (const std::string &binary : m_job.suite.binaries)
            appendKernels(ofBinaries, readKernelPath(m_job.place.pathOf(binary), m_job.warnings));
    } catch (const InputError &fault) {
        return m_job.warnings.add("binaries whose kernels cannot be read", fault.what());
    }
    if (!ofBinaries.kernels.empty())
        m_kernels.push_back({m_job.suite.benchmark,
                             {},
                             commit,
                             std::make_shared<const KernelSet>(std::move(ofBinaries))});
}

/// Runs the suite's `prepare` command, and returns why it failed or an empty string. It runs on
/// this machine and with no time limit, because building a compiler takes hours and needs no GPU.
std::string Build::prepare() const
{
    const Workplace &place = m_job.place;
    if (!fs::is_directory(place.folder))
        return fmt::format("it has no folder {}",
                           place.folder.lexically_relative(place.tree).string());
    if (m_job.suite.prepare.empty())
        return {};
    const Words command = place.expand(m_job.suite.prepare);
    const std::string label = "Preparing " + shortName(place.commit);
    ProcessOutcome outcome;
    try {
        outcome = runProcess({.command = command,
                              .folder = place.folder,
                              .phase = label,
                              .hiddenVariables = place.hiddenVariables()},
                             m_job.progress);
    } catch (const MachineError &error) {
        // A script of the repository may be missing at this commit alone.
        return error.what();
    }
    const std::string log = place.newRawName(label).string() + ".log";
    writeFile(log, fmt::format("$ {}\n{}{}", commandLine(command), outcome.out, outcome.err));
    return outcome.succeeded()
               ? ""
               : fmt::format("{} {} (see {})", command.front(), outcome.describeFailure(), log);
}

std::vector<Run> Build::time()
{
    std::vector<Run> runs;
    m_collector->time(keepIn(runs));
    return runs;
}

RunReceiver Build::keepIn(std::vector<Run> &runs)
{
    return [this, &runs](Run run) {
        for (const auto &[name, pin] : m_pins)
            run.tags[name] = pin;
        m_store(m_state.value(), run);
        runs.push_back(std::move(run));
    };
}

} // namespace benchtrail
