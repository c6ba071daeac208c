#pragma once

#include "importers/git/Repository.h"

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace benchtrail {

/// Reads a repository's blobs from any thread. A Repository is not thread-safe, so each call
/// borrows one from a pool.
class BlobReader
{
public:
    explicit BlobReader(const Repository &repository);
    std::optional<std::string> read(const std::string &hash, std::string_view name);
    /// Returns the contents of the file at `path` in that commit, or nothing if there is no such
    /// file.
    std::optional<std::string> readAt(const std::string &commit, const std::string &path);

private:
    std::unique_ptr<Repository> borrow();
    void giveBack(std::unique_ptr<Repository> repository);

    std::filesystem::path m_gitFolder;
    std::mutex m_mutex;
    std::vector<std::unique_ptr<Repository>> m_idle;
};

} // namespace benchtrail
