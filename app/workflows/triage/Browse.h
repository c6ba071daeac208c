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

/// The parts of a project, loaded in one read transaction. Only app/ uses them together.
struct Overview
{
    ProjectSettings settings;
    Catalog catalog;
    Agenda agenda;
    std::vector<SourceState> sources;
    /// The findings before decisions are applied. After a new decision, makeAgenda() rebuilds the
    /// agenda from these without loading them again.
    std::vector<Finding> detected;
};

/// Opens the project's database, and brings its findings up to date with its runs and the config's
/// rules.
Store openResults(const Project &project, Progress &progress);

/// Returns advice for a glob that matched nothing: a similar name, and the command that lists all
/// series.
std::string hintForGlob(Store &store, const Project &project, std::string_view glob);

/// Loads the series that match the glob, grouped into models, with their findings and incidents,
/// worst first.
Overview loadOverview(Store &store, const Project &project, std::string_view glob = "*");

/// Finds an incident by its id, a prefix of its id, or one of its commits. Throws InputError unless
/// exactly one matches.
const Incident &incidentNamed(const std::string &name, const Overview &overview);

/// Replaces the overview's steps and drifts with those that would be found if `rule` were added.
/// Nothing is stored.
void tryRule(Store &store, const Rule &rule, Overview &overview, Progress &progress);

/// Returns the index of the first main-line commit after a revision, or on or after a date.
std::size_t firstIndexSince(const std::string &when, Store &store, const Timeline &timeline);

/// Lists the goldens with their latest values. Without a database, it lists only the goldens.
std::vector<ListedGolden> listProjectGoldens(const Project &project, std::string_view glob,
                                             Progress &progress);

} // namespace benchtrail
