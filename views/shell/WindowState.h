#pragma once

#include "model/answers/CommitChanges.h"
#include "model/answers/Families.h"
#include "model/answers/IncidentCauses.h"
#include "model/answers/ModelHistory.h"
#include "model/answers/ProjectSettings.h"
#include "model/answers/Provenance.h"
#include "model/answers/Trends.h"
#include "model/results/Catalog.h"
#include "model/results/ResultSource.h"
#include "model/triage/Agenda.h"
#include "model/verdicts/Backtest.h"
#include "views/shell/Context.h"
#include "views/shell/IncidentFocus.h"
#include "views/shell/Live.h"

#include <memory>
#include <vector>

namespace benchtrail {

/// Replacements for parts of the open project; a null pointer leaves that part as it is. A new
/// catalog always comes with a new agenda, since the agenda refers to its commits and series.
struct ProjectUpdate
{
    std::shared_ptr<const ProjectSettings> settings;
    std::shared_ptr<const Catalog> catalog;
    std::shared_ptr<const Agenda> agenda;
    std::shared_ptr<const std::vector<SourceState>> sources;
};

/// Owns the state of one window. The shell hands out its parts, and app/gui fills them; no view
/// sees the whole.
struct WindowState
{
    /// Replaces all the given parts before emitting any signal, so that no view sees a mix of old
    /// and new.
    void update(const ProjectUpdate &parts);
    void closeProject();
    /// Makes every view draw itself again.
    void signalAll();

    // The open project. These are never null.
    Live<ProjectSettings> settings{std::make_shared<ProjectSettings>()};
    Live<Catalog> catalog{std::make_shared<Catalog>()};
    Live<Agenda> agenda{std::make_shared<Agenda>()};
    Live<std::vector<SourceState>> sources{std::make_shared<std::vector<SourceState>>()};

    Selection selection{catalog};
    IncidentFocus focus{agenda, selection};

    // The values below are loaded in the background. Each is null until it has arrived.
    /// The history of the selected model, without overlays. It is kept until the next one has
    /// arrived, so it may belong to an earlier catalog.
    Live<ModelHistory> history;
    Live<Provenance> provenance;
    Live<Trends> trends;
    /// The incident in focus, with its suspects and evidence.
    Live<Incident> described;
    /// The backtest of the current catalog, loaded on request.
    Live<Backtest> backtest;
    /// The history of the kernel that was selected last.
    Live<KernelHistory> kernelHistory;
    /// The families and the incidents' causes for the current catalog, both loaded on request.
    Live<Families> families;
    Live<IncidentCauses> causes;
    /// The files and the diff of the commit that was requested last.
    Live<CommitChanges> changes;

    Requests requests;
    Context context{catalog, selection, requests};
};

} // namespace benchtrail
