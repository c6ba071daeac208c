#include "views/plots/CommitAxis.h"

#include "model/base/Time.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace benchtrail {

CommitAxis::CommitAxis(const Timeline &timeline, AxisKind kind, bool showsOffMain)
    : m_timeline(timeline), m_kind(kind),
      m_count(showsOffMain ? timeline.commits().size() : timeline.mainLine().size())
{
    const std::span<const Commit> mainLine = timeline.mainLine();
    if (mainLine.empty() || !mainLine.front().bestTime() || !mainLine.back().bestTime())
        m_kind = AxisKind::Commits;
    if (m_kind == AxisKind::Dates) {
        for (const Commit &commit : mainLine) {
            const double seconds =
                static_cast<double>(commit.bestTime().value_or(Time()).unixMilliseconds) / 1000;
            m_keys.push_back(m_keys.empty() ? seconds : std::max(seconds, m_keys.back() + 1));
        }
        m_usualStep =
            std::max((m_keys.back() - m_keys.front()) / static_cast<double>(m_keys.size()), 60.0);
    }
    while (m_keys.size() < std::max<std::size_t>(timeline.commits().size(), 1))
        m_keys.push_back(m_keys.empty() ? 0 : m_keys.back() + m_usualStep);
}

double CommitAxis::keyAt(double index) const
{
    const auto last = static_cast<double>(m_keys.size() - 1);
    if (index <= 0 || index >= last)
        return index <= 0 ? m_keys.front() + index * m_usualStep
                          : m_keys.back() + (index - last) * m_usualStep;
    const auto below = static_cast<std::size_t>(index);
    return std::lerp(m_keys[below], m_keys[below + 1], index - std::floor(index));
}

double CommitAxis::indexAt(double key) const
{
    const auto above = std::ranges::upper_bound(m_keys, key);
    if (above == m_keys.begin())
        return (key - m_keys.front()) / m_usualStep;
    const auto below = static_cast<double>(above - m_keys.begin() - 1);
    return below
           + (key - *(above - 1)) / (above == m_keys.end() ? m_usualStep : *above - *(above - 1));
}

} // namespace benchtrail
