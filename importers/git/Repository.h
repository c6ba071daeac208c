#pragma once

#include "model/results/Commit.h"

#include <filesystem>
#include <memory>

struct git_repository;

namespace benchtrail {

class ScratchFolder;

struct GitCommit
{
    Commit commit;
    std::string message;
    std::vector<std::string> parents;
};

struct GitFile
{
    std::string path;
    std::string blob;
    /// True if the same commit removed this content from another path.
    bool wasMoved = false;
};

/// A git repository or bundle. It is not thread-safe. Commits and blobs are identified by their
/// full hashes.
class Repository
{
public:
    /// The path may lie inside a working tree. Throws InputError with the cause and the remedy.
    explicit Repository(const std::filesystem::path &path);
    Repository(Repository &&) noexcept;
    ~Repository();

    /// Makes an empty bare repository whose HEAD is `branch`.
    static Repository create(const std::filesystem::path &path, const std::string &branch);
    static bool isBundle(const std::filesystem::path &path);
    /// Whether the path is itself a working tree, a bare repository or a bundle.
    static bool isRoot(const std::filesystem::path &path);

    const std::filesystem::path &path() const { return m_path; }
    git_repository *handle() const { return m_handle.get(); }
    bool isShallow() const;

    /// Returns the hash of the commit that a revision names. It also tries origin/REVISION.
    std::optional<std::string> resolve(const std::string &revision) const;
    /// Returns nothing if the commit is missing, as those beyond the depth of a shallow clone are.
    std::optional<GitCommit> commit(const std::string &hash) const;
    /// Tags, branches and remote branches, by their short names.
    std::vector<Ref> refs() const;

    /// Returns the commit's files that differ from every one of its parents. Deleted files, hidden
    /// files and symbolic links are left out.
    std::vector<GitFile> changedFiles(const std::string &hash) const;
    std::optional<std::string> blob(const std::string &hash) const;
    /// Returns a blob's size without decompressing it, or 0 if the blob is missing.
    std::size_t blobSize(const std::string &hash) const;
    bool isAncestor(const std::string &ancestor, const std::string &hash) const;

    /// The file, folder or submodule at a path in a commit.
    struct Entry
    {
        enum class Type { File, Folder, Submodule } type = Type::File;
        std::string hash;
    };
    std::optional<Entry> entry(const std::string &commit, const std::string &path) const;
    /// Lists the files below a folder, without hidden files and symbolic links. `folder` is the
    /// hash of its Entry, and `prefix` is put before each path.
    std::vector<GitFile> filesIn(const std::string &folder, const std::string &prefix) const;

    /// Empty for a bare repository.
    std::filesystem::path workingTree() const;
    /// Empty if there is no such remote.
    std::string remoteUrl(const std::string &name) const;

private:
    struct Closer
    {
        void operator()(git_repository *repository) const;
    };

    std::filesystem::path m_path;
    /// Where a bundle is unpacked.
    std::unique_ptr<ScratchFolder> m_scratch;
    std::unique_ptr<git_repository, Closer> m_handle;
};

} // namespace benchtrail
