#pragma once

#include <cstdint>
#include <mutex>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace benchtrail {

struct EntryDigest
{
    std::uint64_t low = 0;
    std::uint64_t high = 0;

    bool operator==(const EntryDigest &) const = default;
};

/// Of an entry's text, in the file at that path.
EntryDigest digestOfEntry(std::string_view text, std::string_view path);

/// The entries that earlier versions of rolling files have delivered, by digest. Any thread may
/// ask while one adds.
class SeenEntries
{
public:
    bool contains(const EntryDigest &digest) const;
    void add(const std::vector<EntryDigest> &digests);

private:
    struct Hash
    {
        std::size_t operator()(const EntryDigest &digest) const noexcept { return digest.low; }
    };

    mutable std::mutex m_mutex;
    std::unordered_set<EntryDigest, Hash> m_digests;
};

/// What one version of a file brings that is new.
struct NewEntries
{
    const SeenEntries &seen;
    /// They count as seen only once their runs are delivered, since the file may yet prove damaged.
    std::vector<EntryDigest> digests;
    std::size_t repeatCount = 0;
};

} // namespace benchtrail
