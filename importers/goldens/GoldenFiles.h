#pragma once

#include "importers/git/Repository.h"
#include "model/config/Project.h"
#include "model/results/Golden.h"

namespace benchtrail {

/// Throws InputError with the file and the line. The path's ending tells the format.
std::vector<Golden> readGoldenFile(const std::string &path, const std::string &bytes);

/// The goldens in the project's files as they are now, under their benchmarks' present names.
Goldens loadGoldens(const Project &project);

/// The project's golden files as the source repository has had them.
class GoldensInSource
{
public:
    GoldensInSource(const Repository &source, const Project &project);

    /// Equal for commits whose golden files are, and empty for a commit that has none.
    std::string versionAt(const std::string &commit) const;
    Goldens at(const std::string &commit) const;

    /// Relative to the root of the repository.
    const std::vector<std::string> &paths() const { return m_paths; }

private:
    const Repository &m_source;
    const Rules &m_rules;
    std::vector<std::string> m_paths;
};

} // namespace benchtrail
