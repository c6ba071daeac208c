#include "collectors/revisions/Worktree.h"

#include "collectors/revisions/Checkouts.h"
#include "importers/git/Remote.h"
#include "importers/git/Repository.h"
#include "model/base/Files.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fcntl.h>
#include <map>
#include <sys/file.h>
#include <system_error>
#include <unistd.h>

namespace benchtrail {

namespace fs = std::filesystem;

namespace {

/// Runs `git config` with arguments that include --get-regexp, and returns the keys and values.
std::map<std::string, std::string>
settingsLike(const fs::path &repository, std::vector<std::string> arguments, Progress &progress)
{
    arguments.insert(arguments.begin(), {"config", "--null"});
    const std::string listed = runGit(repository, arguments, {}, progress).out;
    std::map<std::string, std::string> settings;
    for (const std::string_view entry : split(listed, '\0')) {
        if (contains(entry, "\n"))
            settings.emplace(entry.substr(0, entry.find('\n')), entry.substr(entry.find('\n') + 1));
    }
    return settings;
}

/// The folder with a repository's objects and submodules, which its linked worktrees share.
fs::path gitFolderOf(const fs::path &repository, Progress &progress)
{
    // Git refuses to run in the repository of a submodule whose checkout has been removed.
    if (!fs::exists(repository / ".git") && fs::exists(repository / "objects"))
        return repository;
    return repository / askGit(repository, {"rev-parse", "--git-common-dir"}, progress);
}

/// The repository's own settings whose keys match a regular expression.
std::map<std::string, std::string> ownSettings(const fs::path &repository, const std::string &keys,
                                               Progress &progress)
{
    return settingsLike(
        {}, {"--file", gitFolderOf(repository, progress) / "config", "--get-regexp", keys},
        progress);
}

/// Gives the clone the source's remotes. It needs them to resolve the relative URL of a submodule,
/// and to fetch the files that a partial clone lacks.
void copyRemotes(const fs::path &source, const fs::path &clone, Progress &progress)
{
    for (const auto &[key, value] :
         ownSettings(source, R"(^remote\..*\.(url|promisor|partialclonefilter)$)", progress))
        askGit(
            clone,
            {"config", "--", key,
             key.ends_with(".url") && value.starts_with('.') ? (source / value).string() : value},
            progress);
}

bool isPartialClone(const fs::path &repository, Progress &progress)
{
    return !ownSettings(repository, R"(^remote\..*\.promisor$)", progress).empty();
}

/// Clones `source` into `folder` with no files checked out, sharing its objects where possible.
void cloneBorrowing(const fs::path &source, const fs::path &folder, Progress &progress)
{
    // The clone is made under another name and then renamed. Git would take the folder of an
    // interrupted clone for part of the user's repository around it.
    const fs::path fresh = folder.string() + ".new";
    fs::remove_all(fresh);
    if (const fs::path lender = gitFolderOf(source, progress);
        fs::exists(lender / "shallow") && isPartialClone(source, progress)) {
        // `git clone --shared` copies a shallow repository instead of sharing its objects, and the
        // copy fails on the files that a partial clone lacks. So the sharing is set up here.
        askGit({}, {"init", "--quiet", fresh}, progress);
        writeFile(fresh / ".git/objects/info/alternates", (lender / "objects").string() + "\n");
        fs::copy_file(lender / "shallow", fresh / ".git/shallow");
        copyRemotes(source, fresh, progress);
        // A build may ask `git describe` for its version.
        runGit(fresh,
               {"fetch", "--quiet", "--update-shallow", "--", source, "+refs/tags/*:refs/tags/*"},
               "Fetching", progress);
    } else {
        askGit({}, {"clone", "--quiet", "--shared", "--no-checkout", "--", source, fresh},
               progress);
        copyRemotes(source, fresh, progress);
    }
    // Hooks that the user has set for all repositories must not run at each of our checkouts. One
    // that starts benchtrail would never end.
    askGit(fresh, {"config", "core.hooksPath", "/dev/null"}, progress);
    fs::remove_all(folder);
    fs::rename(fresh, folder);
}

/// Removes the checked-out submodules that the commit lacks. `git checkout` would leave their files
/// behind, and a build that finds its sources by globbing would use them.
void removeSubmodulesAbsentAt(const fs::path &clone, const std::string &commit, Progress &progress)
{
    for (const std::string &path : submodulesOf(clone, progress)) {
        if (!askGit(clone, {"ls-tree", commit, "--", path}, progress).starts_with("160000 "))
            fs::remove_all(clone / path);
    }
}

/// Checks the commit out. Returns false if neither the clone nor any of the remotes has it.
bool checkOut(const fs::path &clone, const std::string &commit,
              const std::vector<std::string> &remotes, Progress &progress)
{
    // The clone of a shallow source is a copy, and so lacks the commits that the source got later.
    for (const std::string &remote : remotes) {
        if (!remote.empty() && !Repository(clone).commit(commit))
            runGit(clone,
                   {"fetch", "--quiet", "--update-shallow", "--no-recurse-submodules", "--", remote,
                    commit},
                   "Fetching", progress);
    }
    if (!Repository(clone).commit(commit))
        return false;
    removeSubmodulesAbsentAt(clone, commit, progress);
    askGit(clone, {"checkout", "--quiet", "--force", "--no-recurse-submodules", "--detach", commit},
           progress);
    return true;
}

/// Finds the user's copy of a submodule: its checkout, else the repository under .git/modules,
/// which is all that a new linked worktree has. Empty if there is neither.
fs::path copyOfSubmodule(const fs::path &source, const std::string &name, const std::string &path,
                         Progress &progress)
{
    if (source.empty())
        return {};
    if (fs::exists(source / path / ".git"))
        return source / path;
    const fs::path kept = gitFolderOf(source, progress) / "modules" / name;
    return fs::exists(kept / "objects") ? kept : fs::path();
}

} // namespace

Worktree::Worktree(fs::path folder, Warnings &warnings, Progress &progress)
    : m_folder(std::move(folder)), m_warnings(warnings), m_progress(progress)
{
}

Worktree::Worktree(const fs::path &source, fs::path folder, Warnings &warnings, Progress &progress)
    : Worktree(std::move(folder), warnings, progress)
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
        copyRemotes(source, m_folder, progress);
    else
        cloneBorrowing(source, m_folder, progress);
}

Worktree::~Worktree()
{
    if (m_lock >= 0)
        close(m_lock);
}

std::string Worktree::moveTo(const TreeState &state)
{
    if (!checkOut(m_folder, state.commit, {m_source}, m_progress))
        throw InputError(
            fmt::format("{} could not be fetched from {}.", state.commit, m_source.string()));
    try {
        moveSubmodules({}, m_source, state);
        return {};
    } catch (const InputError &error) {
        return error.what();
    }
}

bool Worktree::fetchSubmodule(const fs::path &outer, const std::string &inner, bool isLeftOut)
{
    const fs::path path = outer / inner;
    if (m_unreachable.contains(path))
        return false;
    try {
        askGit(m_folder / outer, {"submodule", "--quiet", "init", "--", inner}, m_progress);
        askGit(m_folder / outer, {"submodule", "--quiet", "sync", "--", inner}, m_progress);
        askGit(m_folder / outer, {"submodule", "--quiet", "update", "--force", "--", inner},
               m_progress);
    } catch (const InputError &) {
        // Files from another commit must never stand in for those that could not be fetched.
        if (!isLeftOut || fs::exists(m_folder / path / ".git"))
            throw;
        m_unreachable.insert(path);
        m_warnings.add(
            "submodules",
            fmt::format("The submodule {} could not be fetched. It stays empty, as it is "
                        "in your checkout.",
                        path.string()));
    }
    // .gitmodules may also say that the submodule is never to be fetched.
    return fs::exists(m_folder / path / ".git");
}

void Worktree::moveSubmodules(const fs::path &path, const fs::path &source, const TreeState &state)
{
    constexpr std::string_view prefix = "submodule.";
    constexpr std::string_view suffix = ".path";
    const fs::path outer = m_folder / path;
    if (!fs::exists(outer / ".gitmodules"))
        return;
    const Repository repository(outer);
    const std::string head = repository.resolve("HEAD").value_or("");
    const std::map<std::string, std::string> settings =
        settingsLike(outer, {"--file", ".gitmodules", "--get-regexp", "^submodule"}, m_progress);
    for (const auto &[key, inner] : settings) {
        const std::optional<Repository::Entry> pin =
            key.ends_with(suffix) ? repository.entry(head, inner) : std::nullopt;
        if (!pin || pin->type != Repository::Entry::Type::Submodule)
            continue;
        const std::string name =
            key.substr(prefix.size(), key.size() - prefix.size() - suffix.size());
        const fs::path copy = copyOfSubmodule(source, name, inner, m_progress);
        const fs::path folder = outer / inner;
        if (!copy.empty() && !fs::exists(folder / ".git"))
            cloneBorrowing(copy, folder, m_progress);

        const auto other = std::ranges::find(state.submodules, (path / inner).string(),
                                             &TreeState::Submodule::path);
        const std::string &commit = other == state.submodules.end() ? pin->hash : other->commit;
        if (!fs::exists(folder / ".git") || !checkOut(folder, commit, {copy}, m_progress)) {
            const bool isLeftOut =
                copy.empty() && !source.empty() && fs::is_directory(source / inner);
            if (!fetchSubmodule(path, inner, isLeftOut))
                continue;
            if (!checkOut(folder, commit, {"origin"}, m_progress))
                throw InputError(fmt::format("the submodule {} has no commit {}", inner, commit));
        }
        moveSubmodules(path / inner, copy, state);
    }
}

} // namespace benchtrail
