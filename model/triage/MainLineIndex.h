#pragma once

#include "model/results/Commit.h"
#include "model/results/Timeline.h"

#include <map>
#include <optional>
#include <string_view>

namespace benchtrail {

/// Finds a commit's index on the main line by name. A short and a long form of a hash both match.
class MainLineIndex
{
public:
    explicit MainLineIndex(const Timeline &timeline)
    {
        for (const Commit &commit : timeline.mainLine())
            m_indices.emplace(commit.name, m_indices.size());
        // A decided commit whose results were forgotten maps to the next commit that has results.
        for (const auto &[name, next] : timeline.decidedGaps()) {
            if (next < timeline.mainLine().size())
                m_indices.emplace(name, next);
        }
    }

    std::optional<std::size_t> of(std::string_view name) const
    {
        auto found = m_indices.lower_bound(name);
        if (found != m_indices.end() && (found->first == name || abbreviates(name, found->first)))
            return found->second;
        return found != m_indices.begin() && abbreviates((--found)->first, name)
                   ? std::optional(found->second)
                   : std::nullopt;
    }

private:
    std::map<std::string_view, std::size_t> m_indices;
};

} // namespace benchtrail
