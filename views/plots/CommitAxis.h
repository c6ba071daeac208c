#pragma once

#include "model/results/Commit.h"
#include "model/results/Timeline.h"

#include <vector>

namespace benchtrail {

enum class AxisKind { Commits, Dates };

/// A closed interval on an axis.
struct Span
{
    double low = 0;
    double high = 1;

    double size() const { return high - low; }
    bool holds(double key) const { return low <= key && key <= high; }
    bool operator==(const Span &) const = default;
};

/// Maps each commit of a timeline to its key, which is its x coordinate: its index, or its time in
/// seconds. Keys always increase, so dates that disagree with the order of history never fold a
/// line back on itself.
class CommitAxis
{
public:
    /// Falls back to commit indices if the timeline has no dates. The timeline must outlive the
    /// axis.
    CommitAxis(const Timeline &timeline, AxisKind kind, bool showsOffMain);

    const Timeline &timeline() const { return m_timeline; }
    AxisKind kind() const { return m_kind; }
    /// How many commits are on the axis, counted from the start of the timeline.
    std::size_t count() const { return m_count; }
    Span whole() const
    {
        return {keyAt(-0.5), keyAt(static_cast<double>(std::max<std::size_t>(m_count, 1)) - 0.5)};
    }

    double keyOf(CommitId commit) const { return m_keys[m_timeline.indexOf(commit).value()]; }
    /// Convert between a fractional timeline index and a key. Both interpolate between commits and
    /// extrapolate beyond the ends.
    double keyAt(double index) const;
    double indexAt(double key) const;

private:
    const Timeline &m_timeline;
    AxisKind m_kind;
    std::size_t m_count;
    std::vector<double> m_keys;
    double m_usualStep = 1;
};

} // namespace benchtrail
