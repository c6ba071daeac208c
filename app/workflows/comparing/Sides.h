#pragma once

#include "app/workflows/comparing/FileSnapshot.h"
#include "app/workflows/comparing/Revisions.h"

namespace benchtrail {

/// Turns what a user typed (a revision, a result file or a result folder) into measurements. The
/// database is opened only when it is needed.
class Sides
{
public:
    Sides(const Project &project, std::filesystem::path namedSource, Warnings &warnings,
          Progress &progress);

    bool hasDatabase() const;
    Revisions &revisions();

    /// True if the side is a file or folder rather than a revision. If a folder and a revision
    /// share a name, the revision wins, and the user writes ./NAME for the folder. Throws
    /// InputError if there is neither such a file nor a database.
    bool isFile(const std::string &side);
    /// With `placesInHistory`, a file's commit is looked up in history, if there is a database.
    Head head(const std::string &side, Mapping mapping, bool placesInHistory);

private:
    const Project &m_project;
    std::filesystem::path m_namedSource;
    Warnings &m_warnings;
    Progress &m_progress;
    std::optional<Revisions> m_revisions;
};

} // namespace benchtrail
