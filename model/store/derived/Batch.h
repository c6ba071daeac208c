#pragma once

#include "model/base/Progress.h"

#include <chrono>

namespace benchtrail {

/// One transaction's share of a refresh. It is short, so that others get their turn to write.
class Batch
{
public:
    explicit Batch(Progress &progress) : m_progress(progress) {}

    bool isOver() const { return std::chrono::steady_clock::now() > m_deadline; }
    /// Counts one more item of a phase as done, of which so many were left before it.
    void advance(std::string_view phase, std::size_t left)
    {
        if (phase != m_phase)
            m_done = 0;
        m_phase = phase;
        m_progress.advance(phase, m_done, m_done + left);
        ++m_done;
    }
    /// Starts the clock for the next transaction.
    void renew() { m_deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1); }

private:
    Progress &m_progress;
    std::chrono::steady_clock::time_point m_deadline;
    std::string_view m_phase;
    std::size_t m_done = 0;
};

} // namespace benchtrail
