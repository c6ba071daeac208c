#pragma once

#include "model/answers/ModelHistory.h"
#include "model/answers/Sweep.h"
#include "model/results/Catalog.h"
#include "model/results/Commit.h"
#include "model/results/Model.h"
#include "model/results/NameFilter.h"
#include "model/results/Series.h"
#include "model/triage/Finding.h"
#include "views/shell/CompareQuery.h"
#include "views/shell/Live.h"

#include <QObject>
#include <QString>

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

namespace benchtrail {

enum class Screen { Start, Import, Overview, Models, Compare, Triage, Collect, Sources, Sweeps };

/// The commits after `previous`, up to and including `commit`.
struct CommitRange
{
    CommitId previous{};
    CommitId commit{};

    bool operator==(const CommitRange &) const = default;
};

/// The filters of the header bar, which apply to every screen.
struct Scope
{
    /// The text of the filter field. NameFilter describes its syntax.
    QString words;
    /// Empty for all machines.
    std::string machine;
    /// Limits the main line to this many days before its newest commit.
    std::optional<int> days;

    NameFilter filter() const { return NameFilter(words.toStdString()); }
};

/// A position in the window, which Back, Forward and links can restore.
struct Place
{
    Screen screen = Screen::Start;
    std::string benchmark;
    std::string machine;
    std::optional<CommitId> commit;
    std::optional<CommitRange> range;
    CompareQuery comparison;
    SweepQuery sweep;
};

/// What the window is looking at. Views change the selection and listen to its signals, so they
/// need not know one another.
class Selection : public QObject
{
    Q_OBJECT

public:
    explicit Selection(const Live<Catalog> &catalog) : m_catalog(catalog) {}

    const Catalog &catalog() const { return *m_catalog; }
    /// Drops the commit, range and machine filter if the new catalog no longer has them.
    void followCatalog();

    const Place &place() const { return m_place; }
    void goTo(const Place &place);
    void show(Screen screen);
    /// Compare and Sweeps record their queries here, so that Back and links can restore them.
    void recordQuery(const CompareQuery &comparison);
    void recordQuery(const SweepQuery &sweep);

    /// Null while no model is selected.
    const Model *model() const;
    /// If `machine` is empty, the current machine is kept, provided that the model ran on it.
    void selectModel(const std::string &benchmark, const std::string &machine = {});
    /// Selects a model that shows the series. The current model is kept if it does.
    void selectModelOf(SeriesId series);
    /// The catalog indices of the selected model and machine, or nothing if none is selected.
    std::optional<ModelChoice> choice() const
    {
        return choiceOf(m_place.benchmark, m_place.machine);
    }
    /// Falls back to the model's first machine if it did not run on `machine`. Returns nothing for
    /// an unknown benchmark.
    std::optional<ModelChoice> choiceOf(const std::string &benchmark,
                                        const std::string &machine) const;

    void selectCommit(CommitId commit);
    void selectRange(std::optional<CommitRange> range);
    /// A hovered commit replaces the selected commit as the cursor until the mouse leaves.
    void hover(std::optional<CommitId> commit);
    std::optional<CommitId> cursor() const { return m_hovered ? m_hovered : m_place.commit; }

    const Scope &scope() const { return m_scope; }
    void setScope(Scope scope);
    /// The index of the first main-line commit that is in scope.
    std::size_t scopeBegin() const { return m_scopeBegin; }
    const std::vector<ModelChoice> &modelsInScope() const { return m_modelsInScope; }
    bool isInScope(SeriesId series) const { return m_seriesInScope.contains(series); }
    bool isInScope(const Finding &finding) const;

signals:
    /// Also emitted after a new catalog, as modelChanged() is.
    void scopeChanged();
    void screenChanged();
    void modelChanged();
    void cursorChanged();
    void rangeChanged();
    void queryChanged();
    /// Emitted by goTo(), just before it switches to the screen.
    void restored(const Place &place);

private:
    void applyScope();

    const Live<Catalog> &m_catalog;
    Place m_place;
    std::optional<CommitId> m_hovered;
    Scope m_scope;
    std::size_t m_scopeBegin = 0;
    std::vector<ModelChoice> m_modelsInScope;
    std::unordered_set<SeriesId> m_seriesInScope;
};

} // namespace benchtrail
