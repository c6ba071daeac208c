#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace benchtrail {

/// Narrows many triples of globs down to the few that could match a triple of names. Each triple is
/// indexed by one literal piece of its globs, which every matching name must contain.
class GlobIndex
{
public:
    using Triple = std::array<std::string_view, 3>;

    void add(const Triple &globs, std::size_t id);
    /// Returns ids in ascending order. They include every triple that matches, and may include
    /// others.
    std::vector<std::size_t> candidatesFor(const Triple &names) const;

private:
    enum class Anchor { Start, End, Anywhere };
    struct Shelf
    {
        std::set<std::size_t> lengths;
        std::map<std::string, std::vector<std::size_t>, std::less<>> idsByPiece;
    };

    /// Keyed by which of the three names must contain the piece, and by where in that name.
    std::map<std::pair<std::size_t, Anchor>, Shelf> m_shelves;
    std::vector<std::size_t> m_alwaysTried;
};

} // namespace benchtrail
