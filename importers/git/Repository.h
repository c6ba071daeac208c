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
    /// The same bytes left another path in the same commit.
    bool wasMoved = false;
};

/// A git repository or bundle, for one thread. Commits and blobs go by their full hashes.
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

    /// The commit that a revision names; a branch may also be one of origin's.
    std::optional<std::string> resolve(const std::string &revision) const;
    /// Nothing if the object is missing, as it is beyond the edge of a shallow clone.
    std::optional<GitCommit> commit(const std::string &hash) const;
    /// Tags, branches and remote branches, by their short names.
    std::vector<Ref> refs() const;

    /// The files of the commit that differ from those of each of its parents.
    std::vector<GitFile> changedFiles(const std::string &hash) const;
    std::optional<std::string> blob(const std::string &hash) const;
    /// Without unpacking it; 0 if it is missing.
    std::size_t blobSize(const std::string &hash) const;
    bool isAncestor(const std::string &ancestor, const std::string &hash) const;

    /// What a commit has at a path.
    struct Entry
    {
        enum class Type { File, Folder, Submodule } type = Type::File;
        std::string hash;
    };
    std::optional<Entry> entry(const std::string &commit, const std::string &path) const;
    /// Every file below a folder, given as the hash of its entry. Paths start with the prefix.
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
