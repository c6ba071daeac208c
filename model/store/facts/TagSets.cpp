#include "model/store/facts/TagSets.h"

namespace benchtrail {

Tags loadTagSet(Database &database, std::optional<TagSetId> tagSet)
{
    Tags tags;
    if (!tagSet)
        return tags;
    for (Query query = database.query("SELECT key, value FROM tags WHERE tag_set_id = ?", tagSet);
         query.next();)
        tags.emplace(query.get<std::string>(0), query.get<std::string>(1));
    return tags;
}

std::optional<TagSetId> TagSetWriter::idOf(const Tags &tags)
{
    constexpr std::size_t mostRemembered = 50'000;
    m_text.clear();
    for (const auto &[key, value] : tags) {
        if (!value.empty())
            m_text.append(key).append(1, '\0').append(value).append(1, '\0');
    }
    if (m_text.empty())
        return std::nullopt;
    if (const auto known = m_idByText.find(m_text); known != m_idByText.end())
        return known->second;

    const std::string digest = digestOf(m_text);
    auto id = m_database.value<TagSetId>("SELECT id FROM tag_sets WHERE digest = ?", digest);
    if (!id) {
        m_database.execute("INSERT INTO tag_sets (digest) VALUES (?)", digest);
        id = TagSetId{m_database.lastInsertedId()};
        for (const auto &[key, value] : tags) {
            if (!value.empty())
                m_database.execute("INSERT INTO tags VALUES (?, ?, ?)", id, key, value);
        }
    }
    if (m_idByText.size() == mostRemembered)
        m_idByText.clear();
    m_idByText.emplace(m_text, *id);
    return id;
}

} // namespace benchtrail
