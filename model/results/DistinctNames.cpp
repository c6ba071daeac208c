#include "model/results/DistinctNames.h"

#include "model/base/Text.h"

#include <algorithm>

namespace benchtrail {

namespace {

/// Selects the code points of a text to keep within a limit. Each cut costs one, for its "…".
class Excerpt
{
public:
    Excerpt(std::string_view text, std::size_t room) : m_room(room)
    {
        for (std::size_t length = 0; !text.empty(); text.remove_prefix(length)) {
            length = offsetOfCodePoint(text, 1);
            m_points.push_back(text.substr(0, length));
        }
        m_isKept.resize(m_points.size());
    }

    /// Keeps a range of code points if it fits. Returns true if that added any.
    bool keep(std::size_t begin, std::size_t end)
    {
        const std::vector<bool> before = m_isKept;
        for (std::size_t i = begin; i < std::min(end, m_points.size()); ++i)
            m_isKept[i] = true;
        if (length() > m_room)
            m_isKept = before;
        return m_isKept != before;
    }

    void keepWordAt(std::size_t index)
    {
        constexpr std::size_t reach = 8;
        const auto isInWord = [this](std::size_t i) {
            return isLetter(m_points[i][0]) || isDigit(m_points[i][0]) || m_points[i] == "=";
        };
        index = std::min(index, m_points.size() - 1);
        std::size_t begin = index;
        std::size_t end = index + 1;
        while (begin > 0 && index - begin < reach && isInWord(begin - 1))
            --begin;
        while (end < m_points.size() && end - index < reach && isInWord(end))
            ++end;
        if (!keep(begin, end))
            keep(index - std::min<std::size_t>(index, 1), index + 2);
    }

    void fillWithEnds()
    {
        keep(0, (m_room - length()) * 2 / 3);
        keep(m_points.size() - (m_room - length()), m_points.size());
    }

    std::string text() const
    {
        std::string result;
        for (std::size_t i = 0; i < m_points.size(); ++i)
            result += m_isKept[i] ? m_points[i] : startsCut(i) ? "…" : "";
        return result;
    }

private:
    bool startsCut(std::size_t i) const { return i == 0 || m_isKept[i - 1]; }

    std::size_t length() const
    {
        std::size_t count = 0;
        for (std::size_t i = 0; i < m_points.size(); ++i)
            count += m_isKept[i] || startsCut(i) ? 1U : 0U;
        return count;
    }

    std::vector<std::string_view> m_points;
    std::vector<bool> m_isKept;
    std::size_t m_room;
};

} // namespace

DistinctNames::DistinctNames(std::vector<std::string> names) : m_sorted(std::move(names))
{
    std::ranges::sort(m_sorted);
}

std::vector<std::size_t> DistinctNames::forksOf(std::string_view name) const
{
    const auto shared = [name](const std::string &other) {
        return static_cast<std::size_t>(std::ranges::mismatch(name, other).in1 - name.begin());
    };
    std::vector<std::size_t> forks;
    auto [first, last] = std::equal_range(m_sorted.begin(), m_sorted.end(), name);
    while (first != m_sorted.begin() || last != m_sorted.end()) {
        const std::size_t fork = std::max(first == m_sorted.begin() ? 0 : shared(*(first - 1)),
                                          last == m_sorted.end() ? 0 : shared(*last));
        forks.push_back(fork);
        first = std::partition_point(m_sorted.begin(), first, [&](const std::string &other) {
            return shared(other) < fork;
        });
        last = std::partition_point(
            last, m_sorted.end(), [&](const std::string &other) { return shared(other) >= fork; });
    }
    return forks;
}

std::string DistinctNames::shortened(std::string_view name, std::size_t maxCodePoints,
                                     std::size_t from) const
{
    const std::string_view shown = name.substr(from);
    if (codePointCount(shown) <= maxCodePoints)
        return std::string(shown);
    Excerpt excerpt(shown, std::max<std::size_t>(maxCodePoints, 1));
    for (const std::size_t fork : forksOf(name)) {
        if (fork >= from)
            excerpt.keepWordAt(codePointCount(name.substr(from, fork + 1 - from))
                               - (fork < name.size() ? 1 : 0));
    }
    excerpt.fillWithEnds();
    return excerpt.text();
}

} // namespace benchtrail
