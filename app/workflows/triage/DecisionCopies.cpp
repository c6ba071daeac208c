#include "app/workflows/triage/DecisionCopies.h"

#include "importers/ResultFile.h"
#include "importers/files/Folder.h"
#include "importers/published/Published.h"
#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/base/Time.h"
#include "model/report/PublishedJson.h"
#include "model/store/Database.h"
#include "model/store/DecisionTable.h"
#include "model/store/Schema.h"

#include <fmt/format.h>

#include <string>
#include <vector>

namespace benchtrail {

namespace fs = std::filesystem;

namespace {

fs::path folderOf(const Project &project)
{
    return project.databaseFile.string() + "-decisions";
}

bool isDamaged(const fs::path &file)
{
    try {
        Database database = openDatabase(file, Database::IfMissing::Create);
        return database.value<std::string>("PRAGMA integrity_check(1)") != "ok";
    } catch (const DatabaseError &) {
        return true;
    }
}

} // namespace

StagedFile stageCopy(const Project &project, const Decision &decision)
{
    fs::create_directories(folderOf(project));
    return {folderOf(project) / (decision.uuid + ".json"), publishedJson(decision)};
}

Rescue rescueDecisions(const Project &project, Warnings &warnings)
{
    Rescue rescue;
    if (isDamaged(project.databaseFile)) {
        rescue.setAside = fmt::format("{}-damaged-{}", project.databaseFile.string(),
                                      Time::now().unixMilliseconds);
        fs::rename(project.databaseFile, rescue.setAside);
    }
    Database database = openDatabase(project.databaseFile, Database::IfMissing::Create);
    Transaction transaction(database);
    for (const fs::path &file : fs::exists(folderOf(project))
                                    ? listFiles(folderOf(project), warnings)
                                    : std::vector<fs::path>()) {
        try {
            if (file.extension() == ".json")
                rescue.decisions +=
                    storeDecision(database, readDecision(ResultFile(file, readFile(file)))) ? 1U
                                                                                            : 0U;
        } catch (const InputError &fault) {
            warnings.add("damaged files", fault.what());
        }
    }
    transaction.commit();
    return rescue;
}

} // namespace benchtrail
