#pragma once

#include <string>
#include <vector>

namespace benchtrail {

/// Imported text as a code span, in which it cannot become HTML, a link or a mention.
std::string codeSpan(std::string_view text);

/// Bare if it is plain words or numbers, else a code span.
std::string markdownText(std::string_view text);
/// A hash stays bare, so that GitHub links it; a label is a code span.
std::string commitReference(std::string_view name);

std::string codeBlock(std::string_view shell);

/// One line of a table; pipes in the cells are escaped, as they must be even inside code spans.
std::string tableRow(const std::vector<std::string> &cells);

/// The bytes that tables may still take. Rows are dropped whole, from the end.
class MarkdownBudget
{
public:
    explicit MarkdownBudget(std::size_t bytes) : m_bytes(bytes) {}

    /// As many rows as fit, and a line that says how many do not.
    std::string table(const std::string &header, const std::vector<std::string> &rows);

private:
    std::size_t m_bytes;
};

std::string folded(std::string_view summary, std::string_view body);

} // namespace benchtrail
