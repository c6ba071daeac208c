#pragma once

#include "model/answers/GoldenList.h"
#include "model/answers/ProjectSettings.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"
#include "model/config/Rules.h"
#include "model/results/Catalog.h"
#include "model/results/ResultSource.h"
#include "model/store/Store.h"
#include "model/triage/Agenda.h"

#include <string_view>
#include <vector>

namespace benchtrail {

/// The parts of a project as one reading found them. Only app/ sees them together.
struct Overview
{
    ProjectSettings settings;
    Catalog catalog;
    Agenda agenda;
    std::vector<SourceState> sources;
    /// The findings before any decision, from which makeAgenda() can follow a longer log.
    std::vector<Finding> detected;
};

/// The project's database, with its findings up to date with its runs and the config's rules.
Store openResults(const Project &project, Progress &progress);

/// For a glob that found nothing: the name that may have been meant, and the command that lists
/// all.
std::string hintForGlob(Store &store, const Project &project, std::string_view glob);

/// The series that match the glob, as models, with their findings and incidents worst first.
Overview loadOverview(Store &store, const Project &project, std::string_view glob = "*");

/// By its id, the start of that, or one of its commits. Throws InputError unless there is just one.
const Incident &incidentNamed(const std::string &name, const Overview &overview);

/// Replaces the steps and drifts with those that one more rule would give. It stores nothing.
void tryRule(Store &store, const Rule &rule, Overview &overview, Progress &progress);

/// The first index of the main line after a revision, or on or after a date.
std::size_t firstIndexSince(const std::string &when, Store &store, const Timeline &timeline);

/// It needs no database, and then has no latest values.
std::vector<ListedGolden> listProjectGoldens(const Project &project, std::string_view glob,
                                             Progress &progress);

} // namespace benchtrail
