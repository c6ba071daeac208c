#include "importers/git/Repository.h"

#include "importers/git/Bundle.h"
#include "importers/git/Handles.h"
#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/results/Addresses.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <set>

namespace benchtrail {
namespace fs = std::filesystem;
using namespace git;
namespace {

std::optional<std::string> commitOf(git_object *object)
{
    ObjectHandle commit;
    if (git_object_peel(Out(commit), object, GIT_OBJECT_COMMIT) < 0)
        return std::nullopt;
    return hashOf(*git_object_id(commit.get()));
}

/// Looks up entries by name in one tree while another tree is walked. The entries must be looked up
/// in git's sort order, so that one pass is enough.
class EntryFinder
{
public:
    explicit EntryFinder(const git_tree *folder) : m_folder(folder) {}

    const git_tree_entry *of(const git_tree_entry *entry)
    {
        if (!m_folder)
            return nullptr;
        while (const git_tree_entry *next = git_tree_entry_byindex(m_folder, m_next)) {
            const int order = git_tree_entry_cmp(next, entry);
            if (order > 0)
                break;
            ++m_next;
            if (order == 0)
                return next;
        }
        // Git sorts a file and a folder of the same name differently, so fall back to a search.
        return git_tree_entry_byname(m_folder, git_tree_entry_name(entry));
    }

private:
    const git_tree *m_folder;
    std::size_t m_next = 0;
};

class ChangeCollector
{
public:
    ChangeCollector(git_repository *repository, std::string place)
        : m_repository(repository), m_place(std::move(place))
    {
    }

    TreeHandle tree(const git_oid *id) const
    {
        TreeHandle found;
        const int code = git_tree_lookup(Out(found), m_repository, id);
        if (code == GIT_ENOTFOUND)
            throw InputError(m_place
                             + ": this partial clone lacks the folders of older commits. Clone "
                               "without --filter, and import again.");
        check(code, m_place);
        return found;
    }

    /// Unlike libgit2's diff, this never opens a folder that is unchanged from one of the parents.
    void collect(const git_tree *folder, const std::vector<TreeHandle> &parents,
                 const std::string &prefix)
    {
        std::vector<EntryFinder> inParents;
        inParents.reserve(parents.size());
        for (const TreeHandle &parent : parents)
            inParents.emplace_back(parent.get());
        std::vector<const git_tree_entry *> earlier;
        for (std::size_t i = 0; i < git_tree_entrycount(folder); ++i) {
            const git_tree_entry *entry = git_tree_entry_byindex(folder, i);
            const char *name = git_tree_entry_name(entry);
            earlier.clear();
            for (EntryFinder &inParent : inParents) {
                if (const git_tree_entry *old = inParent.of(entry))
                    earlier.push_back(old);
            }
            const auto isSame = [&](const git_tree_entry *old) {
                return git_oid_equal(git_tree_entry_id(old), git_tree_entry_id(entry)) != 0;
            };
            if (name[0] == '.' || std::ranges::any_of(earlier, isSame))
                continue;
            if (git_tree_entry_type(entry) == GIT_OBJECT_TREE)
                collect(tree(git_tree_entry_id(entry)).get(), foldersAmong(earlier),
                        prefix + name + "/");
            else if (git_tree_entry_type(entry) == GIT_OBJECT_BLOB
                     && git_tree_entry_filemode(entry) != GIT_FILEMODE_LINK)
                files.push_back({prefix + name, hashOf(*git_tree_entry_id(entry))});
        }
        for (const TreeHandle &parent : parents)
            noteDeparted(parent.get(), folder);
    }

    std::vector<GitFile> files;
    /// The blobs that were deleted or replaced.
    std::set<std::string> departed;

private:
    void noteDeparted(const git_tree *before, const git_tree *after)
    {
        EntryFinder inAfter(after);
        for (std::size_t i = 0; i < git_tree_entrycount(before); ++i) {
            const git_tree_entry *old = git_tree_entry_byindex(before, i);
            const git_tree_entry *now = inAfter.of(old);
            if (git_tree_entry_type(old) == GIT_OBJECT_TREE && !now)
                noteDeparted(tree(git_tree_entry_id(old)).get(), nullptr);
            else if (!now || git_oid_equal(git_tree_entry_id(old), git_tree_entry_id(now)) == 0)
                departed.insert(hashOf(*git_tree_entry_id(old)));
        }
    }
    std::vector<TreeHandle> foldersAmong(const std::vector<const git_tree_entry *> &entries) const
    {
        std::vector<TreeHandle> folders;
        for (const git_tree_entry *entry : entries) {
            if (git_tree_entry_type(entry) == GIT_OBJECT_TREE)
                folders.push_back(tree(git_tree_entry_id(entry)));
        }
        return folders;
    }

    git_repository *m_repository;
    std::string m_place;
};

} // namespace

void Repository::Closer::operator()(git_repository *repository) const
{
    git_repository_free(repository);
}

Repository::Repository(const fs::path &path) : m_path(fs::weakly_canonical(fs::absolute(path)))
{
    initialise();
    if (isUrl(path.string()))
        throw InputError(fmt::format(
            "{}: a clone is needed here, not a URL. Clone it with git, and give the clone's path.",
            withoutCredentials(path.string())));
    if (!fs::exists(path))
        throw InputError(fmt::format("{}: there is no such repository or bundle.", path.string()));
    if (isBundle(path)) {
        m_scratch = std::make_unique<ScratchFolder>();
        check(git_repository_init(Out(m_handle), m_scratch->path().c_str(), 1), path.string());
        unbundle(path, handle());
        return;
    }
    const int code = git_repository_open_ext(Out(m_handle), path.c_str(), 0, nullptr);
    // libgit2 can return the same code for another user's repository as for a missing one.
    if (code == GIT_EOWNER || (code == GIT_ENOTFOUND && fs::exists(path / ".git"))) {
        throw InputError(
            fmt::format("{}: git cannot open it ({}). If it belongs to another user and you trust "
                        "it, run: git config --global --add safe.directory {}",
                        path.string(), lastError(), shellQuoted(m_path.string())));
    }
    if (code == GIT_ENOTFOUND)
        throw InputError(fmt::format("{}: this is not a git repository or bundle.", path.string()));
    if (code < 0
        && (contains(lastError(), "extension") || contains(lastError(), "version")
            || contains(lastError(), "object format")))
        throw InputError(
            fmt::format("{}: libgit2 cannot read it ({}). For one that uses reftable, `git clone "
                        "--ref-format=files` makes a readable copy. One that uses SHA-256 cannot "
                        "be read: import a checkout of it as a folder.",
                        path.string(), lastError()));
    check(code, path.string());
}

Repository::Repository(Repository &&) noexcept = default;
Repository::~Repository() = default;

Repository Repository::create(const fs::path &path, const std::string &branch)
{
    initialise();
    git_repository_init_options options;
    git_repository_init_options_init(&options, GIT_REPOSITORY_INIT_OPTIONS_VERSION);
    options.flags =
        GIT_REPOSITORY_INIT_MKPATH | GIT_REPOSITORY_INIT_NO_REINIT | GIT_REPOSITORY_INIT_BARE;
    options.initial_head = branch.c_str();
    std::unique_ptr<git_repository, Closer> created;
    check(git_repository_init_ext(Out(created), path.c_str(), &options), path.string());
    return Repository(path);
}

bool Repository::isBundle(const fs::path &path)
{
    const std::string start = firstBytesOf(path, 15);
    return start == "# v2 git bundle" || start == "# v3 git bundle";
}

bool Repository::isShallow() const
{
    // git_repository_is_shallow() wrongly returns false in a linked worktree.
    return fs::exists(fs::path(git_repository_commondir(handle())) / "shallow");
}

std::optional<std::string> Repository::resolve(const std::string &revision) const
{
    for (const std::string &spelling : {revision, "origin/" + revision}) {
        ObjectHandle object;
        if (git_revparse_single(Out(object), handle(), spelling.c_str()) == 0)
            return commitOf(object.get());
    }
    return std::nullopt;
}

std::optional<GitCommit> Repository::commit(const std::string &hash) const
{
    const git_oid id = idOf(hash);
    CommitHandle found;
    const int code = git_commit_lookup(Out(found), handle(), &id);
    if (code == GIT_ENOTFOUND)
        return std::nullopt;
    check(code, m_path.string());

    const char *summary = git_commit_summary(found.get());
    GitCommit commit{{.name = hash,
                      .subject = decodeText(summary ? summary : ""),
                      .author = decodeText(git_commit_author(found.get())->name),
                      .time = Time::fromUnixSeconds(git_commit_time(found.get()))},
                     git_commit_message(found.get())};
    // Parse the parents from the raw header. Since version 1.7, libgit2 reports the oldest commit
    // of a shallow clone as having none.
    constexpr std::string_view field = "parent ";
    for (const std::string_view line : split(git_commit_raw_header(found.get()), '\n')) {
        if (line.starts_with(field))
            commit.parents.emplace_back(line.substr(field.size()));
    }
    return commit;
}

std::vector<Ref> Repository::refs() const
{
    ReferenceIteratorHandle iterator;
    check(git_reference_iterator_new(Out(iterator), handle()), m_path.string());
    std::vector<Ref> found;
    while (true) {
        ReferenceHandle reference;
        const int code = git_reference_next(Out(reference), iterator.get());
        if (code == GIT_ITEROVER)
            return found;
        check(code, m_path.string());
        ObjectHandle commit;
        if (git_reference_peel(Out(commit), reference.get(), GIT_OBJECT_COMMIT) == 0)
            found.push_back({git_reference_shorthand(reference.get()),
                             git_reference_is_tag(reference.get()) != 0,
                             hashOf(*git_object_id(commit.get()))});
    }
}

std::vector<GitFile> Repository::changedFiles(const std::string &hash) const
{
    const git_oid id = idOf(hash);
    CommitHandle found;
    check(git_commit_lookup(Out(found), handle(), &id), m_path.string());
    ChangeCollector collector(handle(), m_path.string());
    std::vector<TreeHandle> parentTrees;
    for (unsigned int i = 0; i < git_commit_parentcount(found.get()); ++i) {
        CommitHandle parent;
        if (git_commit_parent(Out(parent), found.get(), i) == 0)
            parentTrees.push_back(collector.tree(git_commit_tree_id(parent.get())));
    }
    collector.collect(collector.tree(git_commit_tree_id(found.get())).get(), parentTrees, "");
    for (GitFile &file : collector.files)
        file.wasMoved = collector.departed.contains(file.blob);
    return std::move(collector.files);
}

std::optional<Repository::Entry> Repository::entry(const std::string &commit,
                                                   const std::string &path) const
{
    const git_oid id = idOf(commit);
    CommitHandle found;
    TreeHandle tree;
    TreeEntryHandle entry;
    if (git_commit_lookup(Out(found), handle(), &id) < 0)
        return std::nullopt;
    if (git_commit_tree(Out(tree), found.get()) < 0)
        return std::nullopt;
    if (git_tree_entry_bypath(Out(entry), tree.get(), path.c_str()) < 0)
        return std::nullopt;
    const git_object_t type = git_tree_entry_type(entry.get());
    return Entry{type == GIT_OBJECT_BLOB   ? Entry::Type::File
                 : type == GIT_OBJECT_TREE ? Entry::Type::Folder
                                           : Entry::Type::Submodule,
                 hashOf(*git_tree_entry_id(entry.get()))};
}

std::vector<GitFile> Repository::filesIn(const std::string &folder, const std::string &prefix) const
{
    const git_oid id = idOf(folder);
    ChangeCollector collector(handle(), m_path.string());
    collector.collect(collector.tree(&id).get(), {}, prefix);
    return std::move(collector.files);
}

std::string Repository::remoteUrl(const std::string &name) const
{
    // Not git_remote_lookup, which in libgit2 1.5 leaks 20 kB for each entry of the config.
    Handle<git_config, git_config_free> config;
    if (git_repository_config_snapshot(Out(config), handle()) < 0)
        return {};
    const char *url = nullptr;
    const std::string key = "remote." + name + ".url";
    return git_config_get_string(&url, config.get(), key.c_str()) < 0 ? "" : url;
}

bool Repository::isRoot(const fs::path &path)
{
    std::error_code unreadable;
    return isBundle(path) || fs::exists(path / ".git", unreadable)
           || (fs::exists(path / "HEAD", unreadable) && fs::exists(path / "objects", unreadable));
}

fs::path Repository::workingTree() const
{
    const char *folder = git_repository_workdir(handle());
    return folder ? fs::weakly_canonical(folder) : fs::path();
}

std::size_t Repository::blobSize(const std::string &hash) const
{
    const git_oid id = idOf(hash);
    Handle<git_odb, git_odb_free> objects;
    check(git_repository_odb(Out(objects), handle()), m_path.string());
    std::size_t size = 0;
    git_object_t type = GIT_OBJECT_INVALID;
    return git_odb_read_header(&size, &type, objects.get(), &id) < 0 ? 0 : size;
}

bool Repository::isAncestor(const std::string &ancestor, const std::string &hash) const
{
    const git_oid ancestorId = idOf(ancestor);
    const git_oid id = idOf(hash);
    if (git_repository_is_shallow(handle()) != 1) {
        if (const int answer = git_graph_descendant_of(handle(), &id, &ancestorId); answer >= 0)
            return answer == 1;
    }

    // Before version 1.7, libgit2 fails and leaks at the missing parents of a shallow clone.
    std::vector<std::string> pending = {hash};
    std::set<std::string> seen;
    while (!pending.empty()) {
        const std::optional<GitCommit> next = commit(pending.back());
        pending.pop_back();
        if (!next)
            continue;
        for (const std::string &parent : next->parents) {
            if (parent == ancestor)
                return true;
            if (seen.insert(parent).second)
                pending.push_back(parent);
        }
    }
    return false;
}

std::optional<std::string> Repository::blob(const std::string &hash) const
{
    const git_oid id = idOf(hash);
    BlobHandle found;
    const int code = git_blob_lookup(Out(found), handle(), &id);
    if (code == GIT_ENOTFOUND)
        return std::nullopt;
    check(code, m_path.string());
    return std::string(static_cast<const char *>(git_blob_rawcontent(found.get())),
                       static_cast<std::size_t>(git_blob_rawsize(found.get())));
}

} // namespace benchtrail
