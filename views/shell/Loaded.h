#pragma once

#include "model/answers/ModelHistory.h"
#include "model/answers/Provenance.h"
#include "model/answers/Trends.h"
#include "model/triage/Incident.h"

#include <QObject>

#include <memory>

namespace benchtrail {

/// What was loaded in the background for the selection. Each is null until it has come.
class Loaded : public QObject
{
    Q_OBJECT

public:
    /// It stays until the next has come, so it may belong to an earlier overview.
    std::shared_ptr<const ModelHistory> history;
    std::shared_ptr<const Provenance> provenance;
    std::shared_ptr<const Trends> trends;
    /// The selected one, with its suspects and evidence.
    std::shared_ptr<const Incident> incident;

signals:
    void historyChanged();
    void provenanceChanged();
    void trendsChanged();
    void incidentChanged();
};

} // namespace benchtrail
