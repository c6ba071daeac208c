#pragma once

#include "model/answers/ProjectSettings.h"
#include "model/config/Project.h"
#include "model/results/Catalog.h"
#include "model/results/Commit.h"
#include "model/results/Series.h"
#include "model/store/Store.h"
#include "model/triage/Agenda.h"
#include "model/triage/Decision.h"
#include "model/triage/Incident.h"

#include <span>
#include <string>

namespace benchtrail {

/// Signs the decision and adds it to the log. An empty author means the current user. The
/// decision's commit may be a hash, a tag or a branch. An undo without a target takes back the
/// author's last decision.
Decision recordDecision(const Project &project, Decision decision, const std::string &author = {});

/// Builds the decision that adds a step at a commit. It covers the series whose values differ
/// before and after the commit, in the same direction as the first of them. Throws InputError if
/// there is no such series.
Decision addedStep(Store &store, const Timeline &timeline, std::span<const Series> series,
                   CommitId commit);

/// Returns a bug report for the incident, in Markdown.
std::string bugReport(Store &store, const ProjectSettings &settings, const Catalog &catalog,
                      const Agenda &agenda, const Incident &incident);

/// Records the end of a meeting, so that the next agenda starts after the newest measured commit.
void endMeeting(const Project &project, const std::string &author = {});

} // namespace benchtrail
