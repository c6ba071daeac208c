#include "app/workflows/ci/SiteBranch.h"

#include "app/workflows/importing/Sync.h"
#include "app/workflows/project/Publish.h"
#include "app/workflows/project/Site.h"
#include "importers/git/Pushing.h"
#include "importers/git/Remote.h"
#include "importers/git/Writing.h"
#include "model/base/Files.h"
#include "model/base/Time.h"

namespace benchtrail {

namespace fs = std::filesystem;

void pushSite(const Project &project, const Repository &checkout, const std::string &branch,
              Progress &progress)
{
    checkBranchName(branch);
    const auto commitSite = [&](const std::string &tip) {
        // Another job may have pushed results in the meantime, and this site must include them.
        syncResults(project, Fetch::ResultsOnly, progress);
        const ScratchFolder folder;
        writeSite(project, folder.path() / "benchtrail", progress);
        NewCommit commit{.message = "Update the benchmark site\n",
                         .author = currentUser(project),
                         .email = "benchtrail@localhost",
                         .time = Time::now()};
        if (!tip.empty())
            commit.parents = {tip};
        for (const fs::directory_entry &entry : fs::recursive_directory_iterator(folder.path())) {
            if (entry.is_regular_file())
                commit.files[entry.path().lexically_relative(folder.path())] =
                    readFile(entry.path());
        }
        return writeCommit(checkout, commit);
    };
    pushOnto(checkout, "origin", branch, commitSite, progress);
}

} // namespace benchtrail
