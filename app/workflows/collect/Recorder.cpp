#include "app/workflows/collect/Recorder.h"

#include "app/workflows/importing/Source.h"
#include "importers/checks/Checks.h"
#include "importers/git/Remote.h"
#include "model/base/Text.h"
#include "model/store/Store.h"

#include <fmt/format.h>

#include <algorithm>
#include <unistd.h>

namespace benchtrail {

namespace fs = std::filesystem;

std::optional<Repository> findCheckout(const Project &project)
{
    fs::path source = project.config.source;
    if (source.empty() && fs::exists(project.databaseFile)) {
        Store store(project, IfMissing::Create);
        source = sourcePathOf(project, store);
    }
    if (!source.empty() && (!project.config.source.empty() || fs::exists(source)))
        return Repository(source);
    try {
        return Repository(project.root);
    } catch (const InputError &) {
        return std::nullopt;
    }
}

Workplace workplaceOf(const Project &project, const std::optional<Repository> &checkout)
{
    const fs::path root = fs::weakly_canonical(fs::absolute(project.root));
    const fs::path tree = checkout && !checkout->workingTree().empty()
                              ? fs::canonical(checkout->workingTree())
                              : root;
    const fs::path folder = *root.lexically_relative(tree).begin() == ".." ? tree : root;
    return {.folder = folder, .tree = tree, .build = folder / "build", .project = root};
}

fs::path newRawFolder(const Project &project, const std::string &suite)
{
    const Time now = Time::now();
    return fs::absolute(project.databaseFile).parent_path() / "raw"
           / fmt::format("{}-{:03}-{}-{}", slugOf(isoTime(now)), now.unixMilliseconds % 1000,
                         getpid(), slugOf(suite));
}

Recorder::Recorder(const Project &project, const std::optional<Repository> &checkout,
                   const Mapping &mapping, Warnings &warnings, Progress &progress)
    : m_project(project), m_checkout(checkout), m_mapping(mapping), m_warnings(warnings),
      m_progress(progress)
{
}

/// The branch to store for a commit. If the project has no source repository, only the branch keeps
/// a commit off the main line.
const std::string &Recorder::branchOf(const std::string &commit)
{
    const auto [entry, isNew] = m_branches.try_emplace(commit);
    if (!isNew || !m_checkout || !looksLikeHash(commit) || !m_checkout->commit(commit))
        return entry->second;
    for (const std::string &main :
         {m_project.config.mainBranch, std::string("main"), std::string("master")}) {
        for (const std::string &ref : {main, "origin/" + main}) {
            const std::optional<std::string> tip =
                main.empty() ? std::nullopt : m_checkout->resolve(ref);
            if (tip && (*tip == commit || m_checkout->isAncestor(commit, *tip)))
                return entry->second = "main";
        }
    }
    const ProcessOutcome named =
        runGit(m_checkout->path(), {"branch", "--format=%(refname:short)", "--points-at", commit},
               {}, m_progress);
    const std::string_view branch = firstLine(named.out);
    return entry->second = branch.empty() || branch.starts_with('(') ? "detached" : branch;
}

std::string Recorder::machineOf(const Run &run) const
{
    std::string given = m_mapping.machine;
    if (!run.machine.starts_with("local/") || (given.empty() && m_mapping.machineFromTag.empty()))
        return run.machine;
    if (given.empty()) {
        if (!run.tags.contains(m_mapping.machineFromTag))
            throw InputError(fmt::format("The run has no tag \"{}\" for --machine-from.",
                                         m_mapping.machineFromTag));
        given = run.tags.at(m_mapping.machineFromTag);
    }
    // The user's name gets a suffix where it would pool several GPUs, back ends or compile targets.
    const std::string device =
        run.machine.substr(run.machine.find('/', std::string_view("local/").size()) + 1);
    const auto backend = run.tags.find(tags::backend);
    if (hasSeveralGpus || (device == run.target && device != "cpu"))
        return given + "/" + device;
    return backend == run.tags.end() || backend->second == "hip" ? given
                                                                 : given + "/" + backend->second;
}

void Recorder::nameMachine(Run &run)
{
    run.machine = machineOf(run);
    if (!m_store) {
        m_store.emplace(m_project, IfMissing::Create, m_progress);
        m_store->refresh(m_project.config.rules, m_progress);
        m_formerMachines.emplace(*m_store, m_project.config.rules);
    }
    if (!run.results.empty())
        run.machine = m_formerMachines->machineFor(run);
}

void Recorder::store(const std::string &commit, Run &run)
{
    if (run.results.empty())
        return;
    const std::optional<GitCommit> known =
        m_checkout && looksLikeHash(commit) ? m_checkout->commit(commit) : std::nullopt;
    run.commit = known ? known->commit : Commit{.name = normalCommitName(commit)};
    run.branch = m_mapping.branch.empty() ? branchOf(commit) : m_mapping.branch;
    run.pullRequest = m_mapping.pullRequest;
    if (m_mapping.date)
        run.time = m_mapping.date;
    for (const auto &[key, value] : m_mapping.tags)
        run.tags[key] = value;
    nameMachine(run);
    checkRun(run, m_warnings);
    run.fingerprint = fingerprintOf(run);

    RunWriter writer(*m_store, m_project.config.rules, m_warnings);
    m_stored.emplace(writer.add({run}).front().id, RunForKernels(run, m_project.config.rules));
    writer.flush();
}

void Recorder::attachKernels(std::span<const KernelFile> files)
{
    if (m_store)
        KernelAttachments(files, m_project.config.rules, m_warnings).store(*m_store, m_stored);
}

void Recorder::finish()
{
    if (!m_store)
        return;
    followSource({}, m_project, *m_store, m_warnings, m_progress);
    m_store->refresh(m_project.config.rules, m_progress);
}

} // namespace benchtrail
