#pragma once

#include "model/answers/Families.h"
#include "model/answers/ProjectSettings.h"
#include "model/answers/Sweep.h"
#include "model/triage/Agenda.h"
#include "views/shell/Live.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QStackedWidget;

namespace benchtrail {

class RevisionBox;
class SweepMap;
class SweepPlot;
class Table;
struct Context;

/// A family's metric against a parameter, as curves or as a heat map of their changes.
class SweepsScreen : public QWidget
{
public:
    SweepsScreen(Context &context, const Live<ProjectSettings> &settings,
                 const Live<Agenda> &agenda, const Live<Families> &families);

    /// A null panel means that no series has a value for the query.
    void showPanel(const std::shared_ptr<const SweepPanel> &panel);
    void showProblem(const QString &message);

private:
    QWidget *makeViews(const Live<ProjectSettings> &settings);
    void listFamilies();
    /// Fills in the query's blank fields with defaults for the family, and requests the sweep.
    void choose(const SweptFamily &family, SweepQuery query);
    void requestSweep();
    /// Returns the family's worst open regression in scope, or null.
    const Finding *worstOf(const SweptFamily &family) const;

    Context &m_context;
    const Live<Agenda> &m_agenda;
    const Live<Families> &m_families;
    Table *m_list;
    QComboBox *m_metric;
    QComboBox *m_key;
    QComboBox *m_ratioKey;
    RevisionBox *m_base;
    RevisionBox *m_head;
    QLabel *m_readout;
    QLabel *m_problem;
    QStackedWidget *m_pages;
    SweepPlot *m_plot;
    SweepMap *m_map;
    std::vector<SweptFamily> m_listed;
    SweepQuery m_query;
};

} // namespace benchtrail
