#pragma once

#include "importers/git/Repository.h"
#include "model/config/Project.h"
#include "model/results/Golden.h"

namespace benchtrail {

/// The path's extension decides the format. Throws InputError with the file and the line.
std::vector<Golden> readGoldenFile(const std::string &path, const std::string &bytes);

/// Reads the goldens in the project's files on disk, and applies the aliases to their benchmarks.
Goldens loadGoldens(const Project &project);

/// Reads the project's golden files as they were at any commit of the source repository.
class GoldensInSource
{
public:
    GoldensInSource(const Repository &source, const Project &project);

    /// Returns a string that is equal for two commits whose golden files are equal. It is empty for
    /// a commit that has no golden files.
    std::string versionAt(const std::string &commit) const;
    Goldens at(const std::string &commit) const;

    /// The golden files and folders, relative to the root of the repository.
    const std::vector<std::string> &paths() const { return m_paths; }

private:
    const Repository &m_source;
    const Rules &m_rules;
    std::vector<std::string> m_paths;
};

} // namespace benchtrail
