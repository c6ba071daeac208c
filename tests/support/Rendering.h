#pragma once

#include <string>

namespace benchtrail::test {

/// The HTML that GitHub's Markdown parser makes, with tables, autolinks and raw HTML.
std::string renderMarkdown(const std::string &markdown);

std::size_t occurrences(std::string_view text, std::string_view part);

} // namespace benchtrail::test
