#include "importers/SeenEntries.h"

#include <xxhash.h>

#include <mutex>

namespace benchtrail {

EntryDigest digestOfEntry(std::string_view text, std::string_view path)
{
    const XXH128_hash_t ofText = XXH3_128bits(text.data(), text.size());
    return {ofText.low64 + XXH3_64bits(path.data(), path.size()), ofText.high64};
}

bool SeenEntries::contains(const EntryDigest &digest) const
{
    const std::scoped_lock lock(m_mutex);
    return m_digests.contains(digest);
}

void SeenEntries::add(const std::vector<EntryDigest> &digests)
{
    const std::scoped_lock lock(m_mutex);
    m_digests.insert(digests.begin(), digests.end());
}

} // namespace benchtrail
