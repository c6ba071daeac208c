#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace benchtrail {

/// Shortens the names of a set so that they can still be told apart, wherever they differ.
class DistinctNames
{
public:
    DistinctNames() = default;
    explicit DistinctNames(std::vector<std::string> names);

    /// Shortens the name, from the byte offset `from` on, to at most `maxCodePoints`. The words in
    /// which it differs from the most similar names are kept first, then as much of both ends as
    /// fits.
    std::string shortened(std::string_view name, std::size_t maxCodePoints,
                          std::size_t from = 0) const;

private:
    /// Returns the offsets at which other names begin to differ from this one, largest first.
    std::vector<std::size_t> forksOf(std::string_view name) const;

    std::vector<std::string> m_sorted;
};

} // namespace benchtrail
