#pragma once

#include "model/base/Time.h"
#include "model/results/Series.h"
#include "model/triage/Finding.h"

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace benchtrail {

enum class Action {
    // Rulings on an incident.
    Investigating,
    Accepted,
    Noise,
    Infrastructure,
    Fixed,
    Duplicate,
    /// Makes the subjects an incident of their own. It records a merge, a split or a move to
    /// another commit.
    Regroup,
    /// Adds a finding that detection missed.
    Add,
    Undo,
    EndMeeting,
    /// Gives an incident an owner, without ruling on it.
    Assign
};

inline constexpr std::array rulings = {Action::Investigating,  Action::Accepted, Action::Noise,
                                       Action::Infrastructure, Action::Fixed,    Action::Duplicate};

std::string_view nameOf(Action action);
std::optional<Action> parseAction(std::string_view name);

/// A finding as a decision names it, so that it can be found again when the findings have changed.
struct Subject
{
    SeriesKey key;
    std::string previousCommit;
    std::string commit;
    /// In base units.
    double before = 0;
    double after = 0;
};

/// An entry of the triage log. Once written, it never changes.
struct Decision
{
    std::string uuid;
    Time time;
    std::string author;
    Action action = Action::Investigating;
    Direction direction = Direction::Regression;
    std::vector<Subject> subjects;
    std::string owner;
    std::string note;
    std::string link;
    /// Depends on the action. For a move it is the commit that is blamed; for Fixed, the commit
    /// with the fix; for Duplicate, the original incident's commit; for EndMeeting, the last commit
    /// that the meeting covered.
    std::string commit;
    /// The UUID of the decision that is undone.
    std::string undoes;

    bool isRuling() const { return action <= Action::Duplicate; }
    bool closes() const { return isRuling() && action != Action::Investigating; }
};

/// Returns the indices of the decisions still in force, in order: those that are neither undone nor
/// an undo. `log` must be oldest first.
std::vector<std::size_t> standingDecisions(std::span<const Decision> log);

} // namespace benchtrail
