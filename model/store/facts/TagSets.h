#pragma once

#include "model/results/Run.h"
#include "model/store/facts/Ids.h"
#include "model/store/sql/Database.h"

#include <unordered_map>

namespace benchtrail {

Tags loadTagSet(Database &database, std::optional<TagSetId> tagSet);

/// Finds or adds sets of tags. It must not outlive a transaction that is rolled back.
class TagSetWriter
{
public:
    explicit TagSetWriter(Database &database) : m_database(database) {}

    /// Tags with no value are left out. Nothing if that leaves none.
    std::optional<TagSetId> idOf(const Tags &tags);

private:
    Database &m_database;
    std::string m_text;
    std::unordered_map<std::string, TagSetId> m_idByText;
};

} // namespace benchtrail
