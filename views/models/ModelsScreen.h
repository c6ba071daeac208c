#pragma once

#include "model/answers/ModelHistory.h"
#include "model/answers/ProjectSettings.h"
#include "model/answers/Provenance.h"
#include "model/triage/Agenda.h"
#include "views/shell/IncidentFocus.h"
#include "views/shell/Live.h"

#include <QWidget>

namespace benchtrail {

class Overlays;
class RuleEditor;
struct Context;

/// The model tree, the plots of the selected model, its inspector and rules, and the findings.
class ModelsScreen : public QWidget
{
public:
    ModelsScreen(Context &context, const Live<ProjectSettings> &settings,
                 const Live<Agenda> &agenda, IncidentFocus &focus,
                 const Live<Provenance> &provenance, const Live<Incident> &described,
                 QWidget *changes);

    RuleEditor &ruleEditor() { return *m_rules; }
    const Overlays &overlays() const { return *m_overlays; }
    /// The history that this screen plots: the selected model with its overlays and any unsaved
    /// rule. app/gui loads it.
    Live<ModelHistory> &plotted() { return *m_plotted; }

private:
    Overlays *m_overlays;
    Live<ModelHistory> *m_plotted;
    RuleEditor *m_rules;
};

} // namespace benchtrail
