#include "importers/git/Remote.h"

#include "model/base/Error.h"
#include "model/base/Text.h"
#include "model/results/Addresses.h"
#include "model/results/Run.h"

#include <fmt/format.h>

#include <string_view>

namespace benchtrail {

namespace fs = std::filesystem;

namespace {

[[noreturn]] void failToReach(const std::string &url, const ProcessOutcome &outcome)
{
    throw InputError(fmt::format("{}: git {}", withoutCredentials(url), outcome.describeFailure()));
}

} // namespace

std::vector<std::string> repositoryVariables()
{
    return {"GIT_ALTERNATE_OBJECT_DIRECTORIES",
            "GIT_COMMON_DIR",
            "GIT_CONFIG",
            "GIT_CONFIG_COUNT",
            "GIT_CONFIG_PARAMETERS",
            "GIT_DIR",
            "GIT_GRAFT_FILE",
            "GIT_IMPLICIT_WORK_TREE",
            "GIT_INDEX_FILE",
            "GIT_INTERNAL_SUPER_PREFIX",
            "GIT_NO_REPLACE_OBJECTS",
            "GIT_OBJECT_DIRECTORY",
            "GIT_PREFIX",
            "GIT_REPLACE_REF_BASE",
            "GIT_SHALLOW_FILE",
            "GIT_WORK_TREE"};
}

ProcessOutcome runGit(const fs::path &repository, const std::vector<std::string> &arguments,
                      std::string phase, Progress &progress)
{
    ProcessRequest request{.command = {"git"},
                           .environment = {{"LC_ALL", "C"}},
                           .keepsTerminal = true,
                           .phase = std::move(phase),
                           .hiddenVariables = repositoryVariables()};
    // Keep the GIT_CONFIG_* variables. They carry credentials in CI, and git itself passes them on
    // to submodules.
    std::erase_if(request.hiddenVariables,
                  [](const std::string &name) { return name.starts_with("GIT_CONFIG_"); });
    if (!repository.empty())
        request.command.insert(request.command.end(), {"-C", fs::absolute(repository).string()});
    request.command.insert(request.command.end(), arguments.begin(), arguments.end());
    return runProcess(request, progress);
}

void checkBranchName(const std::string &branch)
{
    if (branch.empty() || branch.starts_with('-') || contains(branch, "..")
        || printable(branch) != branch || branch.find_first_of(" ~^:?*[\\") != std::string::npos)
        throw InputError(fmt::format("\"{}\" is not the name of a branch.", branch));
}

fs::path mirrorOf(const std::string &url, const fs::path &mirrors)
{
    return mirrors / (digestOf(withoutCredentials(url)).substr(0, 16) + ".git");
}

void fetchIntoMirror(const std::string &url, const std::string &branch, const fs::path &mirror,
                     Progress &progress)
{
    checkBranchName(branch);
    if (!Repository::isRoot(mirror))
        Repository::create(mirror, "main");
    const ProcessOutcome outcome = runGit(
        mirror,
        {"fetch", "--quiet", "--no-tags", "--", url, fmt::format("+{0}:refs/heads/{0}", branch)},
        "Fetching", progress);
    if (!outcome.succeeded())
        failToReach(url, outcome);
}

void fetchOrigin(const Repository &repository, const std::string &branch, Warnings &warnings,
                 Progress &progress)
{
    const std::string name = withoutOrigin(branch);
    if (repository.remoteUrl("origin").empty()
        || (!name.empty() && !repository.resolve("refs/remotes/origin/" + name)))
        return;
    std::vector<std::string> arguments = {"fetch", "--quiet", "--no-recurse-submodules", "--",
                                          "origin"};
    if (!name.empty()) {
        // A partial clone would leave out the result files themselves.
        arguments.insert(arguments.begin() + 1, "--no-filter");
        arguments.push_back(fmt::format("+refs/heads/{0}:refs/remotes/origin/{0}", name));
    }
    if (const ProcessOutcome outcome = runGit(repository.path(), arguments, "Fetching", progress);
        !outcome.succeeded())
        warnings.add("failed fetches",
                     fmt::format("{} was read as it is, since git fetch {}",
                                 repository.path().string(), outcome.describeFailure()));
}

std::vector<std::string> remoteBranches(const std::string &url, Progress &progress)
{
    const ProcessOutcome outcome =
        runGit({}, {"ls-remote", "--heads", "--", url}, "Asking for branches", progress);
    if (!outcome.succeeded())
        failToReach(url, outcome);
    constexpr std::string_view prefix = "\trefs/heads/";
    std::vector<std::string> branches;
    for (const std::string_view line : split(outcome.out, '\n')) {
        if (contains(line, prefix))
            branches.emplace_back(line.substr(line.find(prefix) + prefix.size()));
    }
    return branches;
}

} // namespace benchtrail
