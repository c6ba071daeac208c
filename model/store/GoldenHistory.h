#pragma once

#include "model/answers/ModelHistory.h"
#include "model/results/Golden.h"
#include "model/store/Store.h"

namespace benchtrail {

/// Records how the goldens change along the main line, from the first measured commit on. It needs
/// a Store::Writing.
class GoldenHistoryWriter
{
public:
    /// The key stands for the way that the goldens are read. With another, the history starts anew.
    GoldenHistoryWriter(Store &store, const std::string &key);

    /// The last commit that is recorded, or empty.
    const std::string &lastRecorded() const { return m_lastRecorded; }
    /// The commits that follow it, oldest first.
    const std::vector<std::string> &pending() const { return m_pending; }

    /// Takes an index of pending().
    void recordChanges(std::size_t index, const Goldens &before, const Goldens &after);
    void finish();

private:
    Database &m_database;
    std::string m_key;
    std::string m_lastRecorded;
    std::vector<std::string> m_pending;
    std::int64_t m_firstPending = 0;
};

/// Oldest first.
std::vector<GoldenStep> loadGoldenHistory(Store &store, const Series &series);

} // namespace benchtrail
