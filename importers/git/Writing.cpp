#include "importers/git/Writing.h"

#include "importers/git/Handles.h"

namespace benchtrail {
using namespace git;

std::string writeCommit(const Repository &repository, const NewCommit &commit)
{
    git_repository *handle = repository.handle();
    const std::string place = repository.path().string();

    std::vector<CommitHandle> parents(commit.parents.size());
    std::vector<const git_commit *> parentPointers;
    for (std::size_t i = 0; i < parents.size(); ++i) {
        const git_oid id = idOf(commit.parents[i]);
        check(git_commit_lookup(Out(parents[i]), handle, &id), place);
        parentPointers.push_back(parents[i].get());
    }
    TreeHandle baseline;
    if (!parents.empty())
        check(git_commit_tree(Out(baseline), parents[0].get()), place);

    std::vector<git_tree_update> updates;
    for (const auto &[path, contents] : commit.files) {
        git_oid blob{};
        check(git_blob_create_from_buffer(&blob, handle, contents.data(), contents.size()), place);
        updates.push_back({GIT_TREE_UPDATE_UPSERT, blob, GIT_FILEMODE_BLOB, path.c_str()});
    }
    git_oid id{};
    check(git_tree_create_updated(&id, handle, baseline.get(), updates.size(), updates.data()),
          place);
    TreeHandle tree;
    check(git_tree_lookup(Out(tree), handle, &id), place);

    SignatureHandle author;
    check(git_signature_new(Out(author), commit.author.c_str(), commit.email.c_str(),
                            commit.time.unixMilliseconds / 1000, 0),
          place);
    check(git_commit_create(&id, handle, nullptr, author.get(), author.get(), nullptr,
                            commit.message.c_str(), tree.get(), parentPointers.size(),
                            parentPointers.data()),
          place);
    return hashOf(id);
}

void setRef(const Repository &repository, const std::string &name, const std::string &hash)
{
    const git_oid id = idOf(hash);
    ReferenceHandle reference;
    check(git_reference_create(Out(reference), repository.handle(), name.c_str(), &id, 1, nullptr),
          repository.path().string());
}

} // namespace benchtrail
