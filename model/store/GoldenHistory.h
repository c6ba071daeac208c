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
    /// `key` identifies how the goldens are read. If it differs from the stored key, the history is
    /// discarded and recorded again.
    GoldenHistoryWriter(Store &store, const std::string &key);

    /// The last commit that is recorded, or empty.
    const std::string &lastRecorded() const { return m_lastRecorded; }
    /// The main line's commits after lastRecorded(), oldest first.
    const std::vector<std::string> &pending() const { return m_pending; }

    /// Records how the goldens changed at the commit pending()[index].
    void recordChanges(std::size_t index, const Goldens &before, const Goldens &after);
    void finish();

private:
    Database &m_database;
    std::string m_key;
    std::string m_lastRecorded;
    std::vector<std::string> m_pending;
    std::int64_t m_firstPending = 0;
};

/// Returns the changes of the series' golden along the main line, oldest first.
std::vector<GoldenStep> loadGoldenHistory(Store &store, const Series &series);

} // namespace benchtrail
