#pragma once

#include <mutex>
#include <string>
#include <unordered_set>
#include <vector>

namespace benchtrail {

/// The entries that earlier versions of rolling files have delivered, by digest. Any thread may
/// ask while one adds.
class SeenEntries
{
public:
    bool contains(const std::string &digest) const;
    void add(const std::vector<std::string> &digests);

private:
    mutable std::mutex m_mutex;
    std::unordered_set<std::string> m_digests;
};

/// What one version of a file brings that is new.
struct NewEntries
{
    const SeenEntries &seen;
    /// They count as seen only once their runs are delivered, since the file may yet prove damaged.
    std::vector<std::string> digests;
    std::size_t repeatCount = 0;
};

} // namespace benchtrail
