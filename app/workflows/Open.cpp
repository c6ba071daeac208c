#include "app/workflows/Open.h"

#include "app/workflows/Import.h"

#include <fstream>

namespace benchtrail {
namespace fs = std::filesystem;
namespace {

bool isDatabase(const fs::path &file)
{
    std::string start(15, ' ');
    std::ifstream(file).read(start.data(), static_cast<std::streamsize>(start.size()));
    return start == "SQLite format 3";
}

} // namespace

OpenProject openPath(const fs::path &path, const ProjectFiles &files, Progress &progress)
{
    if (path.empty())
        return {findProject(".", files)};
    const fs::path full = fs::weakly_canonical(fs::absolute(path));
    if (isProjectRoot(full) || !files.database.empty())
        return {findProject(full, files)};
    if (full.filename() == configFileName)
        return {findProject(full.parent_path(), {{}, full})};
    if (fs::is_regular_file(full) && isDatabase(full)) {
        Project project = findProject(full.parent_path(), {full, files.config});
        if (project.config.name.empty() && full.parent_path().filename() != ".benchtrail")
            project.config.name = full.filename().string();
        return {project};
    }

    OpenProject opened{.scratch = std::make_shared<ScratchFolder>()};
    opened.project = findProject(full, {opened.scratch->path() / "results.db", files.config});
    opened.project.config.name = full.filename().string();
    ImportSummary summary = importResults(opened.project, {{path}}, progress);
    if (!summary.errors.empty())
        throw InputError(summary.errors.front());
    opened.warnings = std::move(summary.warnings);
    return opened;
}

} // namespace benchtrail
