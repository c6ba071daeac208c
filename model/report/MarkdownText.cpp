#include "model/report/MarkdownText.h"

#include "model/base/Text.h"
#include "model/results/Commit.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {
namespace {

constexpr std::size_t longestText = 200;

std::string fenceAround(std::string_view text, std::size_t shortest)
{
    std::size_t length = shortest;
    std::size_t run = 0;
    for (const char c : text) {
        run = c == '`' ? run + 1 : 0;
        length = std::max(length, run + 1);
    }
    return std::string(length, '`');
}

} // namespace

std::string codeSpan(std::string_view text)
{
    std::string content = printable(elided(text, longestText));
    // GitHub's parser does not close a fence of more than 80 backticks.
    if (fenceAround(content, 1).size() > 40)
        std::ranges::replace(content, '`', '\'');
    const bool needsPadding = content.empty() || content.starts_with('`') || content.ends_with('`');
    return fmt::format("{0}{1}{2}{1}{0}", fenceAround(content, 1), needsPadding ? " " : "",
                       content);
}

std::string markdownText(std::string_view text)
{
    const auto isPlain = [](char c) {
        return isLetter(c) || isDigit(c) || contains(" +-.,%()", {&c, 1})
               || static_cast<unsigned char>(c) >= 0x80;
    };
    const std::string lower = lowerCase(text);
    return std::ranges::all_of(text, isPlain) && !contains(lower, "www.") && !contains(lower, "gh-")
               ? std::string(text)
               : codeSpan(text);
}

std::string commitReference(std::string_view name)
{
    return looksLikeHash(name) ? shortName(name) : codeSpan(name);
}

std::string codeBlock(std::string_view shell)
{
    return fmt::format("{0}sh\n{1}\n{0}\n", fenceAround(shell, 3), shell);
}

std::string tableRow(const std::vector<std::string> &cells)
{
    std::string row = "|";
    for (const std::string &cell : cells) {
        row += ' ';
        for (const char c : cell) {
            if (c == '|')
                row += '\\';
            row += c;
        }
        row += " |";
    }
    return row + '\n';
}

std::string MarkdownBudget::table(const std::string &header, const std::vector<std::string> &rows)
{
    std::string text = header;
    std::size_t shown = 0;
    while (shown < rows.size() && text.size() + rows[shown].size() <= m_bytes)
        text += rows[shown++];
    if (shown == 0)
        text.clear();
    m_bytes -= text.size();
    if (shown < rows.size())
        text += fmt::format("\n{} omitted to fit a comment; `--json` has them all.\n",
                            counted(rows.size() - shown, "row"));
    return text;
}

std::string folded(std::string_view summary, std::string_view body)
{
    return fmt::format("<details>\n<summary>{}</summary>\n\n{}\n</details>\n", summary, body);
}

} // namespace benchtrail
