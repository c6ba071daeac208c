#include "importers/files/PathPattern.h"

#include "model/base/Error.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace benchtrail {

PathPattern::PathPattern(std::string_view pattern)
{
    static const std::map<std::string_view, std::string PathFields::*> fields = {
        {"{machine}", &PathFields::machine}, {"{benchmark}", &PathFields::benchmark},
        {"{commit}", &PathFields::commit},   {"{branch}", &PathFields::branch},
        {"{pr}", &PathFields::pullRequest},  {"{date}", &PathFields::date}};
    while (!pattern.empty()) {
        std::size_t length = 0;
        if (pattern.starts_with('*')) {
            length = std::min(pattern.find_first_not_of('*'), pattern.size());
            m_parts.push_back({.crossesSlash = length > 1});
        } else if (pattern.starts_with('{')) {
            length = std::min(pattern.find('}'), pattern.size() - 1) + 1;
            const auto field = fields.find(pattern.substr(0, length));
            if (field == fields.end()) {
                throw InputError(
                    fmt::format("--path-pattern: {} is not a field. The fields are {}.",
                                pattern.substr(0, length),
                                "{machine}, {benchmark}, {commit}, {branch}, {pr} and {date}"));
            }
            m_parts.push_back(
                {.field = field->second, .crossesSlash = field->second == &PathFields::benchmark});
        } else {
            length = std::min(pattern.find_first_of("*{"), pattern.size());
            m_parts.push_back({std::string(pattern.substr(0, length))});
        }
        pattern.remove_prefix(length);
    }
}

std::optional<PathFields> PathPattern::match(std::string_view path) const
{
    for (PathFields fields;; path.remove_prefix(path.find('/') + 1)) {
        if (matchFrom(0, path, fields))
            return fields;
        if (path.find('/') == std::string_view::npos)
            return std::nullopt;
    }
}

bool PathPattern::matchFrom(std::size_t part, std::string_view rest, PathFields &fields) const
{
    if (part == m_parts.size())
        return rest.empty();
    const Part &current = m_parts[part];
    if (!current.literal.empty())
        return rest.starts_with(current.literal)
               && matchFrom(part + 1, rest.substr(current.literal.size()), fields);

    const std::size_t longest =
        current.crossesSlash ? rest.size() : std::min(rest.find('/'), rest.size());
    for (std::size_t length = current.field ? 1 : 0; length <= longest; ++length) {
        if (matchFrom(part + 1, rest.substr(length), fields)) {
            if (current.field)
                fields.*current.field = rest.substr(0, length);
            return true;
        }
    }
    return false;
}

} // namespace benchtrail
