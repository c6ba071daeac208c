#include "model/config/TomlDepth.h"

#include "model/base/Error.h"
#include "model/base/Limits.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {
namespace {

/// The offset of the last quote of the string that opens at `at`, or else the end of the text.
std::size_t endOfString(std::string_view text, std::size_t at)
{
    const char quote = text[at];
    const std::string_view triple = quote == '"' ? R"(""")" : "'''";
    const std::string_view mark = triple.substr(0, text.substr(at).starts_with(triple) ? 3 : 1);
    for (at += mark.size(); at < text.size(); ++at) {
        if (quote == '"' && text[at] == '\\') {
            ++at;
        } else if (text.substr(at).starts_with(mark)) {
            // The text between triple quotes may itself end in quotes.
            return mark == triple ? std::min(text.find_first_not_of(quote, at), text.size()) - 1
                                  : at;
        }
    }
    return text.size();
}

} // namespace

void checkTomlDepth(std::string_view text, const std::filesystem::path &file)
{
    int parts = 1;
    int brackets = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"' || c == '\'')
            at = endOfString(text, at);
        else if (c == '#')
            at = std::min(text.find('\n', at), text.size()) - 1;
        else if (c == '.')
            ++parts;
        else if (c == '=' || c == ',' || c == '\n')
            parts = 1;
        else if (c == '[' || c == '{')
            ++brackets;
        else if (c == ']' || c == '}')
            --brackets;
        if (std::max(parts, brackets) > limits::tomlDepth)
            throw InputError(fmt::format("{}:{}: this is nested more than {} deep", file.string(),
                                         std::ranges::count(text.substr(0, at), '\n') + 1,
                                         limits::tomlDepth));
    }
}

} // namespace benchtrail
