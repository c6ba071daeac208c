#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace benchtrail {

/// Finds, among many triples of globs, the few that a triple of names might match. Each is filed
/// under one literal piece of its globs, which every match must contain.
class GlobIndex
{
public:
    using Triple = std::array<std::string_view, 3>;

    void add(const Triple &globs, std::size_t id);
    /// In rising order. All that match are among them.
    std::vector<std::size_t> candidatesFor(const Triple &names) const;

private:
    enum class Anchor { Start, End, Anywhere };
    struct Shelf
    {
        std::set<std::size_t> lengths;
        std::map<std::string, std::vector<std::size_t>, std::less<>> idsByPiece;
    };

    /// By the place in the triple, and by where in that name the piece must be.
    std::map<std::pair<std::size_t, Anchor>, Shelf> m_shelves;
    std::vector<std::size_t> m_alwaysTried;
};

} // namespace benchtrail
