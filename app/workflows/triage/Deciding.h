#pragma once

#include "model/answers/ProjectSettings.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"
#include "model/results/Catalog.h"
#include "model/results/Commit.h"
#include "model/results/Series.h"
#include "model/store/Store.h"
#include "model/triage/Agenda.h"
#include "model/triage/Decision.h"
#include "model/triage/Incident.h"

#include <filesystem>
#include <span>
#include <string>

namespace benchtrail {

/// Signs it and adds it to the log. An empty author means the current user. The commit that it
/// names may be any revision. An undo with no target takes back the author's last decision.
Decision recordDecision(const Project &project, Decision decision, const std::string &author = {});

/// The decision that adds a step at a commit to those of the series that have values on both sides.
/// Throws InputError if there is none.
Decision addedStep(Store &store, const Timeline &timeline, std::span<const Series> series,
                   CommitId commit);

std::string bugReport(Store &store, const ProjectSettings &settings, const Catalog &catalog,
                      const Agenda &agenda, const Incident &incident);

enum class Pictures { No, Yes };
/// The minutes so far. Pictures go into a folder beside the file that will hold them.
std::string draftMinutes(const Project &project, const std::filesystem::path &file,
                         Pictures pictures, Progress &progress);
/// The next agenda starts after the newest measured commit.
void endMeeting(const Project &project, const std::string &author = {});

} // namespace benchtrail
