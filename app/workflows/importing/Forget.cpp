#include "app/workflows/importing/Forget.h"

#include "app/workflows/comparing/Revisions.h"
#include "app/workflows/importing/Importer.h"
#include "app/workflows/importing/Rereading.h"
#include "model/base/Error.h"
#include "model/results/Addresses.h"
#include "model/results/SpellingHint.h"
#include "model/store/Rescue.h"
#include "model/store/Sources.h"

namespace benchtrail {

std::vector<StoredRun> forgetResults(const Project &project, const ForgetRequest &request,
                                     Warnings &warnings, Progress &progress)
{
    if (request.revision.empty() && request.machine.empty() && request.source.empty())
        throw InputError("Say which runs to forget, with --commit, --machine or --source.");
    Revisions revisions(project, {}, warnings, progress);
    Store &store = revisions.store();
    RunFilter filter{.machine = request.machine};
    if (!request.revision.empty())
        filter.commit = revisions.require(request.revision).id;
    if (!request.source.empty()) {
        const std::string source =
            request.source.substr(0, request.source.find_last_not_of('/') + 1);
        filter.location = withFullLocation({isUrl(source) ? request.source : source}).location;
        filter.path = storedPathOf(source, project);
    }
    std::optional<Store::Writing> writing;
    if (request.isConfirmed)
        writing.emplace(store);
    std::vector<StoredRun> runs = findRuns(store, filter);
    if (runs.empty())
        throw InputError("No stored run matches."
                         + spellingHint(revisions.catalog().series, "*",
                                        request.machine.empty() ? "*" : request.machine)
                         + " `benchtrail export` lists the commits and machines.");
    if (!request.isConfirmed)
        return runs;
    forgetRuns(store, runs);
    if (request.revision.empty() && request.machine.empty())
        stopFollowingLocation(store, filter.location);
    writing->commit();
    keepRescueCopy(store);
    store.refresh(project.config.rules, progress);
    return runs;
}

} // namespace benchtrail
