#pragma once

#include "model/answers/ProjectSettings.h"
#include "model/answers/Trends.h"
#include "model/triage/Agenda.h"
#include "views/shell/IncidentFocus.h"
#include "views/shell/Live.h"

class QWidget;

namespace benchtrail {

struct Context;

/// Creates the Overview screen: the open incidents, the overall trend, and a row for each model.
QWidget *makeOverviewScreen(Context &context, const Live<ProjectSettings> &settings,
                            const Live<Agenda> &agenda, IncidentFocus &focus,
                            const Live<Trends> &trends);

} // namespace benchtrail
