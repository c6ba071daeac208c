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

/// Reads the blobs of a repository from any thread, each through a handle of its own.
class BlobReader
{
public:
    explicit BlobReader(const Repository &repository);
    std::optional<std::string> read(const std::string &hash, std::string_view name);
    /// The file that a commit has at a path.
    std::optional<std::string> readAt(const std::string &commit, const std::string &path);

private:
    std::unique_ptr<Repository> borrow();
    void giveBack(std::unique_ptr<Repository> repository);

    std::filesystem::path m_gitFolder;
    std::mutex m_mutex;
    std::vector<std::unique_ptr<Repository>> m_idle;
};

} // namespace benchtrail
