#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace benchtrail {

/// What a file is for, judged by its path. The roles most likely to change a result come first.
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
    /// The first few files of each role, sorted by role. `count` includes those left out.
    std::vector<ChangedFile> listed;
    std::size_t count = 0;
};

CommitFiles commitFilesOf(std::vector<ChangedFile> all);

} // namespace benchtrail
