#pragma once

#include "model/answers/ModelHistory.h"
#include "views/shell/Selection.h"

#include <QObject>

#include <set>
#include <string>
#include <vector>

namespace benchtrail {

/// The other machines and benchmarks that the Models screen plots on top of the selected model.
class Overlays : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    bool hasOtherMachines() const { return m_hasOtherMachines; }
    bool hasBenchmark(const std::string &benchmark) const
    {
        return m_benchmarks.contains(benchmark);
    }
    void toggleOtherMachines();
    void toggleBenchmark(const std::string &benchmark);
    void clear();

    /// Returns the selected model followed by its overlays. Empty while no model is selected.
    std::vector<ModelChoice> choices(const Selection &selection) const;

signals:
    void changed();

private:
    bool m_hasOtherMachines = false;
    std::set<std::string> m_benchmarks;
};

} // namespace benchtrail
