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

    /// The name from an offset on, in at most so many code points. It keeps the words at which the
    /// name parts from its most similar neighbours, then as much of both ends as fits.
    std::string shortened(std::string_view name, std::size_t maxCodePoints,
                          std::size_t from = 0) const;

private:
    /// The offsets at which other names part from it, last first.
    std::vector<std::size_t> forksOf(std::string_view name) const;

    std::vector<std::string> m_sorted;
};

} // namespace benchtrail
