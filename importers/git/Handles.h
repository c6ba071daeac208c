#pragma once

// Only the sources in this folder include this header, so that no other code depends on libgit2.

#include <git2.h>

#include <memory>
#include <string>

namespace benchtrail::git {

template <typename T, void (*release)(T *)>
struct Releaser
{
    void operator()(T *object) const { release(object); }
};

template <typename T, void (*release)(T *)>
using Handle = std::unique_ptr<T, Releaser<T, release>>;

using BlobHandle = Handle<git_blob, git_blob_free>;
using CommitHandle = Handle<git_commit, git_commit_free>;
using IndexerHandle = Handle<git_indexer, git_indexer_free>;
using ObjectHandle = Handle<git_object, git_object_free>;
using PatchHandle = Handle<git_patch, git_patch_free>;
using ReferenceHandle = Handle<git_reference, git_reference_free>;
using ReferenceIteratorHandle = Handle<git_reference_iterator, git_reference_iterator_free>;
using SignatureHandle = Handle<git_signature, git_signature_free>;
using TreeEntryHandle = Handle<git_tree_entry, git_tree_entry_free>;
using TreeHandle = Handle<git_tree, git_tree_free>;

/// Passes a handle as an output parameter of libgit2: git_tree_lookup(Out(tree), …).
template <typename Owner>
class Out
{
public:
    explicit Out(Owner &owner) : m_owner(owner) {}
    ~Out() { m_owner.reset(m_pointer); }
    operator typename Owner::pointer *() { return &m_pointer; }

private:
    Owner &m_owner;
    typename Owner::pointer m_pointer = nullptr;
};

/// Initialises libgit2. Only the first call does anything.
void initialise();

/// Returns libgit2's message for the last failure on this thread.
std::string lastError();

/// If the code is negative, throws InputError with `place` and libgit2's message.
void check(int code, std::string_view place);

std::string hashOf(const git_oid &id);
git_oid idOf(const std::string &hash);

} // namespace benchtrail::git
