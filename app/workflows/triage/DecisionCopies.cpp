#include "app/workflows/triage/DecisionCopies.h"

#include "importers/ResultFile.h"
#include "importers/files/Folder.h"
#include "importers/published/Published.h"
#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/base/Time.h"
#include "model/report/PublishedJson.h"
#include "model/store/Decisions.h"
#include "model/store/Rescue.h"

#include <fmt/format.h>

#include <string>
#include <vector>

namespace benchtrail {

namespace fs = std::filesystem;

StagedFile stageCopy(const Project &project, const Decision &decision)
{
    fs::create_directories(decisionCopiesOf(project.databaseFile));
    return {decisionCopiesOf(project.databaseFile) / (decision.uuid + ".json"),
            publishedJson(decision)};
}

Rescue rescueDecisions(const Project &project, Warnings &warnings, Progress &progress)
{
    auto [store, setAside] = rescueStore(project, progress);
    Rescue rescue{.setAside = setAside};
    Store::Writing writing(store);
    for (const fs::path &file : fs::exists(decisionCopiesOf(project.databaseFile))
                                    ? listFiles(decisionCopiesOf(project.databaseFile), warnings)
                                    : std::vector<fs::path>()) {
        try {
            if (file.extension() == ".json")
                rescue.decisions +=
                    storeDecision(store, readDecision(ResultFile(file, readFile(file)))) ? 1U : 0U;
        } catch (const InputError &fault) {
            warnings.add("damaged files", fault.what());
        }
    }
    writing.commit();
    return rescue;
}

} // namespace benchtrail
