#pragma once

#include "model/answers/ModelHistory.h"
#include "model/results/Commit.h"
#include "model/results/Model.h"
#include "model/results/Series.h"
#include "model/triage/Finding.h"
#include "model/triage/Incident.h"

#include <QObject>
#include <QString>

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

namespace benchtrail {

enum class Screen { Start, Import, Overview, Models, Compare, Triage, Collect, Sources };

/// The commits after the one, up to and including the other.
struct CommitRange
{
    CommitId previous{};
    CommitId commit{};

    bool operator==(const CommitRange &) const = default;
};

/// What the bar at the top narrows every screen to.
struct Scope
{
    /// Words that a benchmark's name must all contain, in any case.
    QString words;
    /// Empty for all.
    std::string machine;
    /// Of the main line, up to its newest commit.
    std::optional<int> days;
};

/// What Back returns to.
struct Place
{
    Screen screen = Screen::Start;
    std::string benchmark;
    std::string machine;
    std::optional<CommitId> commit;
    std::optional<CommitRange> range;
};

/// What the window is looking at. Views change it and follow it, and know nothing of one another.
class Selection : public QObject
{
    Q_OBJECT

public:
    /// Keeps whatever is still there; else the worst finding is selected.
    void setOverview(std::shared_ptr<const Overview> overview);
    const Overview &overview() const { return *m_overview; }
    std::shared_ptr<const Overview> sharedOverview() const { return m_overview; }

    const Place &place() const { return m_place; }
    void goTo(const Place &place);
    void show(Screen screen);

    /// Null while there is no model.
    const Model *model() const;
    /// With no machine given, stays on the current one if the model ran there.
    void selectModel(const std::string &benchmark, const std::string &machine = {});
    void selectFinding(const Finding &finding);
    /// The incident that the selected range came from, or null.
    const Incident *incident() const { return m_incident; }
    void selectIncident(const Incident &incident);

    void selectCommit(CommitId commit);
    void selectRange(std::optional<CommitRange> range);
    /// The commit under the mouse outranks the selected one until the mouse leaves.
    void hover(std::optional<CommitId> commit);
    std::optional<CommitId> cursor() const { return m_hovered ? m_hovered : m_place.commit; }

    bool overlaysMachines() const { return m_overlaysMachines; }
    void setOverlaysMachines(bool overlays);
    const std::set<std::string> &overlaidBenchmarks() const { return m_overlaid; }
    void setOverlaidBenchmarks(std::set<std::string> benchmarks);
    /// The selected model, then those that are laid over it.
    std::vector<ModelChoice> choices() const;

    const Scope &scope() const { return m_scope; }
    void setScope(Scope scope);
    /// The first index of the main line that is in scope.
    std::size_t scopeBegin() const { return m_scopeBegin; }
    const std::vector<ModelChoice> &modelsInScope() const { return m_modelsInScope; }
    bool isInScope(const Finding &finding) const;
    bool isInScope(const Incident &incident) const;

signals:
    void overviewChanged();
    /// Also follows overviewChanged().
    void scopeChanged();
    void screenChanged();
    void modelChanged();
    void cursorChanged();
    void rangeChanged();
    /// A finding or an incident was chosen, and should be brought into view.
    void revealed();

private:
    std::optional<ModelChoice> choiceOf(const std::string &benchmark,
                                        const std::string &machine) const;
    void applyScope();
    void selectModelOf(const Finding &finding);

    std::shared_ptr<const Overview> m_overview = std::make_shared<Overview>();
    Place m_place;
    const Incident *m_incident = nullptr;
    std::optional<CommitId> m_hovered;
    bool m_overlaysMachines = false;
    std::set<std::string> m_overlaid;
    Scope m_scope;
    std::size_t m_scopeBegin = 0;
    std::vector<ModelChoice> m_modelsInScope;
    std::unordered_set<SeriesId> m_seriesInScope;
};

} // namespace benchtrail
