#include "collectors/revisions/Worktree.h"

#include "importers/git/Remote.h"
#include "importers/git/Repository.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <cerrno>
#include <fcntl.h>
#include <sys/file.h>
#include <system_error>
#include <unistd.h>

namespace benchtrail {

namespace fs = std::filesystem;

std::string askGit(const fs::path &repository, const std::vector<std::string> &arguments,
                   Progress &progress)
{
    const ProcessOutcome outcome =
        runGit(repository, arguments, "git " + arguments.front(), progress);
    if (!outcome.succeeded())
        throw InputError(fmt::format("git {} {}", arguments.front(), outcome.describeFailure()));
    return std::string(trimmed(outcome.out));
}

Worktree::Worktree(fs::path folder, Progress &progress)
    : m_folder(std::move(folder)), m_progress(progress)
{
}

Worktree::Worktree(const fs::path &source, fs::path folder, Progress &progress)
    : Worktree(std::move(folder), progress)
{
    m_source = source;
    fs::create_directories(m_folder.parent_path());
    const std::string lock = m_folder.string() + ".lock";
    m_lock = open(lock.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (m_lock < 0)
        throw std::system_error(errno, std::generic_category(), lock);
    if (flock(m_lock, LOCK_EX | LOCK_NB) != 0)
        throw MachineError(fmt::format(
            "Another A/B or bisection is using {}. Wait for it, or stop it.", m_folder.string()));
    if (fs::exists(m_folder / ".git"))
        return;

    // Made aside, since git would take a folder whose clone was cut short for part of the user's.
    const fs::path fresh = m_folder.string() + ".new";
    fs::remove_all(fresh);
    askGit({},
           {"clone", "--quiet", "--shared", "--no-checkout", "--config",
            "submodule.alternateLocation=superproject", "--config",
            "submodule.alternateErrorStrategy=info", "--", source, fresh},
           progress);
    // Relative addresses of submodules start from the origin.
    if (const std::string origin = Repository(source).remoteUrl("origin"); !origin.empty())
        askGit(fresh, {"config", "remote.origin.url", origin}, progress);
    fs::remove_all(m_folder);
    fs::rename(fresh, m_folder);
}

Worktree::~Worktree()
{
    if (m_lock >= 0)
        close(m_lock);
}

std::string Worktree::moveTo(const std::string &commit)
{
    // A shallow source lends no objects, so a commit that is newer than the clone is fetched.
    if (!Repository(m_folder).commit(commit))
        askGit(m_folder,
               {"fetch", "--quiet", "--update-shallow", "--no-recurse-submodules", "--", m_source,
                commit},
               m_progress);
    askGit(m_folder, {"checkout", "--quiet", "--force", "--detach", commit}, m_progress);
    if (!fs::exists(m_folder / ".gitmodules"))
        return {};
    askGit(m_folder, {"submodule", "--quiet", "sync", "--recursive"}, m_progress);
    const ProcessOutcome outcome =
        runGit(m_folder, {"submodule", "--quiet", "update", "--init", "--recursive", "--force"},
               "Updating submodules", m_progress);
    return outcome.succeeded() ? "" : "git submodule update " + outcome.describeFailure();
}

} // namespace benchtrail
