#pragma once

#include "model/results/Run.h"
#include "model/store/facts/Ids.h"
#include "model/store/sql/Database.h"

#include <unordered_map>

namespace benchtrail {

Tags loadTagSet(Database &database, std::optional<TagSetId> tagSet);

/// Finds or adds sets of tags. It caches their ids, so it must not be used after a rollback.
class TagSetWriter
{
public:
    explicit TagSetWriter(Database &database) : m_database(database) {}

    /// Tags with an empty value are left out. Returns nothing if no tag remains.
    std::optional<TagSetId> idOf(const Tags &tags);

private:
    Database &m_database;
    std::string m_text;
    std::unordered_map<std::string, TagSetId> m_idByText;
};

} // namespace benchtrail
