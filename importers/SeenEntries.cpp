#include "importers/SeenEntries.h"

#include <mutex>

namespace benchtrail {

bool SeenEntries::contains(const std::string &digest) const
{
    const std::scoped_lock lock(m_mutex);
    return m_digests.contains(digest);
}

void SeenEntries::add(const std::vector<std::string> &digests)
{
    const std::scoped_lock lock(m_mutex);
    m_digests.insert(digests.begin(), digests.end());
}

} // namespace benchtrail
