#include "model/config/GlobIndex.h"

#include <algorithm>

namespace benchtrail {
namespace {

/// This many entries are not indexed, since matching so few directly is faster than looking them
/// up.
constexpr std::size_t mostAlwaysTried = 8;

} // namespace

void GlobIndex::add(const Triple &globs, std::size_t id)
{
    // Globs often share a folder or a metric, so index the literal piece that the fewest others
    // use.
    std::vector<std::size_t> *emptiest = &m_alwaysTried;
    const auto offer = [&](Shelf &shelf, std::string_view piece) {
        std::vector<std::size_t> &ids = shelf.idsByPiece[std::string(piece)];
        if (emptiest == &m_alwaysTried || ids.size() < emptiest->size()) {
            emptiest = &ids;
            shelf.lengths.insert(piece.size());
        }
    };
    for (std::size_t place = 0; place < globs.size() && m_alwaysTried.size() >= mostAlwaysTried;
         ++place) {
        const std::string_view glob = globs.at(place);
        for (std::size_t begin = glob.find_first_not_of("*?"); begin != std::string_view::npos;) {
            const std::size_t end = std::min(glob.find_first_of("*?", begin), glob.size());
            const Anchor anchor = begin == 0           ? Anchor::Start
                                  : end == glob.size() ? Anchor::End
                                                       : Anchor::Anywhere;
            offer(m_shelves[{place, anchor}], glob.substr(begin, end - begin));
            begin = glob.find_first_not_of("*?", end);
        }
    }
    emptiest->push_back(id);
}

std::vector<std::size_t> GlobIndex::candidatesFor(const Triple &names) const
{
    std::vector<std::size_t> found = m_alwaysTried;
    for (const auto &[where, shelf] : m_shelves) {
        const std::string_view name = names.at(where.first);
        for (const std::size_t length : shelf.lengths) {
            if (length > name.size())
                break;
            const std::size_t last = where.second == Anchor::Start ? 0 : name.size() - length;
            for (std::size_t at = where.second == Anchor::End ? last : 0; at <= last; ++at) {
                const auto entry = shelf.idsByPiece.find(name.substr(at, length));
                if (entry != shelf.idsByPiece.end())
                    found.insert(found.end(), entry->second.begin(), entry->second.end());
            }
        }
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

} // namespace benchtrail
