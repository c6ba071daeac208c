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

/// Hashes an entry's text together with the path of its file.
EntryDigest digestOfEntry(std::string_view text, std::string_view path);

/// The digests of the entries that were read from earlier versions of rolling history files. It is
/// thread-safe.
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

/// The entries of one version of a file that were not seen before.
struct NewEntries
{
    const SeenEntries &seen;
    /// These are added to `seen` only once their runs are delivered, because the rest of the file
    /// may still turn out to be damaged.
    std::vector<EntryDigest> digests;
    std::size_t repeatCount = 0;
};

} // namespace benchtrail
