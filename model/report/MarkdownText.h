#pragma once

#include <string>
#include <vector>

namespace benchtrail {

/// Wraps imported text in a code span, where it cannot become HTML, a link or a mention.
std::string codeSpan(std::string_view text);

/// Returns the text unchanged if it has only plain words and numbers, and otherwise as a code span.
std::string markdownText(std::string_view text);
/// Returns a hash as plain text, so that GitHub links it, and any other label as a code span.
std::string commitReference(std::string_view name);

std::string codeBlock(std::string_view shell);

/// Returns one row of a table. Pipes in the cells are escaped, which is necessary even inside code
/// spans.
std::string tableRow(const std::vector<std::string> &cells);

/// Tracks how many bytes the tables of a comment may still use. Rows that do not fit are dropped
/// whole, from the end.
class MarkdownBudget
{
public:
    explicit MarkdownBudget(std::size_t bytes) : m_bytes(bytes) {}

    /// Returns a table with as many rows as fit, followed by a line that counts the omitted ones.
    std::string table(const std::string &header, const std::vector<std::string> &rows);

private:
    std::size_t m_bytes;
};

/// Returns a collapsed <details> section.
std::string folded(std::string_view summary, std::string_view body);

} // namespace benchtrail
