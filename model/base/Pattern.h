#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

class QRegularExpression;

namespace benchtrail {

/// A regular expression over UTF-8 text, which any thread may use.
class Pattern
{
public:
    /// The whole match, then each capture group. A group that did not take part is empty.
    using Groups = std::vector<std::string>;

    explicit Pattern(const char *expression);
    ~Pattern();

    /// Returns the groups of the first match, or an empty list if there is no match.
    Groups find(std::string_view text) const;

private:
    std::unique_ptr<const QRegularExpression> m_expression;
};

} // namespace benchtrail
