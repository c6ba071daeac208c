#include "importers/git/ChangedFiles.h"

#include "importers/git/Handles.h"
#include "model/base/Files.h"
#include "model/base/Text.h"

#include <utility>
#include <vector>

namespace benchtrail {
using namespace git;
namespace {

/// Unlike libgit2's diff, this never opens a folder that is the same on both sides.
class TreeDiffer
{
public:
    explicit TreeDiffer(git_repository *repository) : m_repository(repository) {}

    /// Either tree may be null, for a folder that was added or deleted.
    void compare(const git_oid *before, const git_oid *after, const std::string &prefix)
    {
        const TreeHandle old = open(before);
        const TreeHandle now = open(after);
        for (std::size_t i = 0; now && i < git_tree_entrycount(now.get()); ++i) {
            const git_tree_entry *entry = git_tree_entry_byindex(now.get(), i);
            compareEntries(sameNameIn(entry, old), entry, prefix);
        }
        for (std::size_t i = 0; old && i < git_tree_entrycount(old.get()); ++i) {
            if (const git_tree_entry *entry = git_tree_entry_byindex(old.get(), i);
                !sameNameIn(entry, now))
                compareEntries(entry, nullptr, prefix);
        }
    }

    std::vector<ChangedFile> files;
    bool isWhole = true;

private:
    TreeHandle open(const git_oid *id)
    {
        TreeHandle tree;
        if (id && git_tree_lookup(Out(tree), m_repository, id) < 0)
            isWhole = false;
        return tree;
    }

    static const git_tree_entry *sameNameIn(const git_tree_entry *entry, const TreeHandle &folder)
    {
        const git_tree_entry *found =
            folder ? git_tree_entry_byname(folder.get(), git_tree_entry_name(entry)) : nullptr;
        return found && git_tree_entry_type(found) == git_tree_entry_type(entry) ? found : nullptr;
    }

    /// The two entries have the same name and type. One of them may be null.
    void compareEntries(const git_tree_entry *old, const git_tree_entry *now,
                        const std::string &prefix)
    {
        if (old && now && git_oid_equal(git_tree_entry_id(old), git_tree_entry_id(now)) != 0)
            return;
        const git_tree_entry *entry = now ? now : old;
        const std::string path = prefix + git_tree_entry_name(entry);
        if (git_tree_entry_type(entry) == GIT_OBJECT_TREE)
            compare(old ? git_tree_entry_id(old) : nullptr, now ? git_tree_entry_id(now) : nullptr,
                    path + "/");
        else
            files.push_back({decodeText(path), git_tree_entry_type(entry) == GIT_OBJECT_COMMIT});
    }

    git_repository *m_repository;
};

} // namespace

std::optional<CommitFiles> filesChangedBy(const Repository &repository, const std::string &hash)
{
    const git_oid id = idOf(hash);
    CommitHandle commit;
    CommitHandle parent;
    if (git_commit_lookup(Out(commit), repository.handle(), &id) < 0)
        return std::nullopt;
    if (git_commit_parent(Out(parent), commit.get(), 0) < 0)
        return std::nullopt;
    TreeDiffer differ(repository.handle());
    differ.compare(git_commit_tree_id(parent.get()), git_commit_tree_id(commit.get()), "");
    return differ.isWhole ? std::optional(commitFilesOf(std::move(differ.files))) : std::nullopt;
}

} // namespace benchtrail
