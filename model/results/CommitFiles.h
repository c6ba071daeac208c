#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace benchtrail {

/// What a file is for, going by its path. The likelier to change a result, the earlier.
enum class FileRole { Submodule, Code, Benchmark, Test, Automation, Documentation };

struct ChangedFile
{
    std::string path;
    bool isSubmodule = false;

    FileRole role() const;
};

/// What a commit changes against its first parent.
struct CommitFiles
{
    /// The first few of each role, in the order of the roles.
    std::vector<ChangedFile> listed;
    std::size_t count = 0;
};

CommitFiles commitFilesOf(std::vector<ChangedFile> all);

} // namespace benchtrail
