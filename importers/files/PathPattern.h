#pragma once

#include <optional>
#include <string>
#include <vector>

namespace benchtrail {

/// The values that a path pattern extracted from a path. Fields that the pattern lacks are empty.
struct PathFields
{
    std::string machine;
    std::string benchmark;
    std::string commit;
    std::string branch;
    std::string pullRequest;
    std::string date;
};

/// A pattern such as {machine}/{benchmark}/*.json. Only {benchmark} and ** can match a slash.
class PathPattern
{
public:
    /// Throws InputError for an unknown field.
    explicit PathPattern(std::string_view pattern);

    /// Matches the whole path. If that fails, it drops leading folders one at a time and tries
    /// again.
    std::optional<PathFields> match(std::string_view path) const;

private:
    struct Part
    {
        /// Empty for a wildcard or a field.
        std::string literal;
        std::string PathFields::*field = nullptr;
        bool crossesSlash = false;
    };

    bool matchFrom(std::size_t part, std::string_view rest, PathFields &fields) const;

    std::vector<Part> m_parts;
};

} // namespace benchtrail
