#pragma once

#include "model/Overview.h"

#include <QObject>

#include <memory>

namespace benchtrail {

/// What the window is looking at. Views change it and follow it, and know nothing of one another.
class Selection : public QObject
{
    Q_OBJECT

public:
    /// Keeps the model and the commit if they are still there; else opens on the worst finding.
    void setOverview(std::shared_ptr<const Overview> overview);
    const Overview &overview() const { return *m_overview; }
    std::shared_ptr<const Overview> sharedOverview() const { return m_overview; }

    /// Null while there is no model.
    const Model *model() const { return m_model; }
    const ModelOnMachine *machine() const { return m_machine; }
    /// Stays on the current machine if the model ran there.
    void selectModel(const Model &model);
    void selectMachine(const ModelOnMachine &machine);
    void selectFinding(const Finding &finding);

    /// The one cursor of all plots.
    std::optional<CommitId> commit() const { return m_commit; }
    void selectCommit(CommitId commit);

    /// Words that a benchmark's name must all contain, in any case.
    void setFilter(const QString &words);
    bool passesFilter(const std::string &benchmark) const;

signals:
    void overviewChanged();
    void modelChanged();
    void commitChanged();
    void filterChanged();

private:
    const Model *findModel(std::string_view benchmark) const;
    void select(const Model &model, const ModelOnMachine &machine);

    std::shared_ptr<const Overview> m_overview = std::make_shared<Overview>();
    const Model *m_model = nullptr;
    const ModelOnMachine *m_machine = nullptr;
    std::string m_machineName;
    std::optional<CommitId> m_commit;
    QStringList m_filterWords;
};

} // namespace benchtrail
