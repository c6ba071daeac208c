#pragma once

#include "app/workflows/comparing/FileSnapshot.h"
#include "app/workflows/comparing/Revisions.h"

namespace benchtrail {

/// Turns what a user typed, a revision or a result file or folder, into measurements. It opens the
/// database only when that is needed.
class Sides
{
public:
    Sides(const Project &project, std::filesystem::path namedSource, Warnings &warnings,
          Progress &progress);

    bool hasDatabase() const;
    Revisions &revisions();

    /// A folder may share its name with a branch, and then ./ tells it apart.
    bool isFile(const std::string &side);
    /// With `isPlaced`, a file's commit is looked up in history, if there is a database.
    Head head(const std::string &side, Mapping mapping, bool isPlaced);

private:
    const Project &m_project;
    std::filesystem::path m_namedSource;
    Warnings &m_warnings;
    Progress &m_progress;
    std::optional<Revisions> m_revisions;
};

} // namespace benchtrail
