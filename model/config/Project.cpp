#include "model/config/Project.h"

namespace benchtrail {
namespace fs = std::filesystem;
namespace {

constexpr const char *databaseInRoot = ".benchtrail/results.db";

bool isFile(const fs::path &path)
{
    std::error_code unreadable;
    return fs::is_regular_file(path, unreadable);
}

fs::path findRoot(const fs::path &start)
{
    for (fs::path folder = start; folder.has_relative_path(); folder = folder.parent_path()) {
        if (isProjectRoot(folder))
            return folder;
    }
    return start;
}

} // namespace

std::string Project::name() const
{
    return config.name.empty() ? root.filename().string() : config.name;
}

void Project::useGoldens(const std::vector<std::string> &paths)
{
    if (!paths.empty())
        config.goldens.clear();
    for (const std::string &path : paths)
        config.goldens.push_back(fs::absolute(path).lexically_normal().lexically_relative(root));
}

bool isProjectRoot(const fs::path &folder)
{
    return isFile(folder / configFileName) || isFile(folder / databaseInRoot);
}

Project locateProject(const fs::path &start, const ProjectFiles &named)
{
    Project project;
    project.root = named.config.empty()
                       ? findRoot(fs::weakly_canonical(fs::absolute(start)))
                       : fs::absolute(named.config).lexically_normal().parent_path();
    project.databaseFile = named.database.empty() ? project.root / databaseInRoot : named.database;
    project.mirrors = fs::absolute(project.databaseFile).parent_path() / "mirrors";
    project.configFile = named.config.empty() ? project.root / configFileName
                                              : std::filesystem::absolute(named.config);
    return project;
}

Project findProject(const fs::path &start, const ProjectFiles &named)
{
    Project project = locateProject(start, named);
    if (!named.config.empty())
        project.config = readConfig(named.config);
    else if (isFile(project.root / configFileName))
        project.config = readConfig(project.root / configFileName);
    return project;
}

} // namespace benchtrail
