#include "app/workflows/comparing/Sides.h"

#include "app/workflows/importing/Source.h"

#include <fmt/format.h>

namespace benchtrail {
namespace fs = std::filesystem;

Sides::Sides(const Project &project, fs::path namedSource, Warnings &warnings, Progress &progress)
    : m_project(project), m_namedSource(std::move(namedSource)), m_warnings(warnings),
      m_progress(progress)
{
}

bool Sides::hasDatabase() const
{
    return fs::exists(m_project.databaseFile);
}

Revisions &Sides::revisions()
{
    if (!m_revisions)
        m_revisions.emplace(m_project, m_namedSource, m_warnings, m_progress);
    return *m_revisions;
}

bool Sides::isFile(const std::string &side)
{
    std::error_code error;
    if (fs::is_directory(side, error))
        return !hasDatabase() || !revisions().find(side);
    if (side == "-" || fs::exists(side, error))
        return true;
    if (!hasDatabase())
        throw InputError(fmt::format(
            "{}: there is no such file, and no database in which to look for such a commit.",
            side));
    return false;
}

Head Sides::head(const std::string &side, Mapping mapping, bool placesInHistory)
{
    if (!isFile(side))
        return revisions().headAt(side);
    placesInHistory = placesInHistory && hasDatabase();
    mapping.commit = placesInHistory ? resolveCommitFlag(mapping.commit, revisions().source())
                                     : resolveCommitFlag(mapping.commit, std::nullopt);
    Head head = readSnapshot(side, std::move(mapping), m_project.config, m_warnings, m_progress);
    if (placesInHistory)
        revisions().place(head);
    return head;
}

} // namespace benchtrail
