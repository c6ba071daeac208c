#include "collectors/suites/Workplace.h"

#include "importers/git/Remote.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <iterator>

namespace benchtrail {

namespace fs = std::filesystem;

std::string replaced(std::string text, std::string_view part, std::string_view with)
{
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += with.size())
        text.replace(at, part.size(), with);
    return text;
}

std::string slugOf(std::string_view text)
{
    std::string slug;
    for (const char c : text) {
        if (isLetter(c) || isDigit(c) || (c == '.' && !slug.empty()))
            slug += c;
        else if (!slug.empty() && !slug.ends_with('-'))
            slug += '-';
    }
    if (slug.ends_with('-'))
        slug.pop_back();
    return slug.substr(0, 100);
}

Words Workplace::hiddenVariables() const
{
    return isClone ? repositoryVariables() : Words();
}

std::string Workplace::expand(std::string word) const
{
    word = replaced(replaced(word, "{tree}", tree.native()), "{build}", build.native());
    return replaced(replaced(word, "{project}", project.native()), "{commit}", commit);
}

Words Workplace::expand(Words words) const
{
    for (std::string &word : words)
        word = expand(word);
    return words;
}

fs::path Workplace::pathOf(const std::string &written) const
{
    return (folder / expand(written)).lexically_normal();
}

fs::path Workplace::newRawName(std::string_view label) const
{
    fs::create_directories(raw);
    return raw
           / fmt::format("{:04}-{}", std::distance(fs::directory_iterator(raw), {}), slugOf(label));
}

} // namespace benchtrail
