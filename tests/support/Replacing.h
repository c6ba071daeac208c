#pragma once

#include <string>
#include <string_view>

namespace benchtrail::test {

/// Replaces the first occurrence of `part`. Throws std::out_of_range if the text has none.
inline std::string replacedOnce(std::string text, std::string_view part,
                                std::string_view replacement)
{
    return text.replace(text.find(part), part.size(), replacement);
}

} // namespace benchtrail::test
