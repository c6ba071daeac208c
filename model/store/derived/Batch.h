#pragma once

#include "model/base/Progress.h"

#include <chrono>

namespace benchtrail {

/// Times one transaction of a refresh, and reports progress. Transactions are kept short so that
/// other processes can write between them.
class Batch
{
public:
    explicit Batch(Progress &progress) : m_progress(progress) {}

    bool isOver() const { return std::chrono::steady_clock::now() > m_deadline; }
    /// Reports progress on the next item of a phase. `left` is the number of items that remain,
    /// including this one.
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
