#pragma once

#include "model/answers/Collection.h"
#include "views/table/Table.h"

#include <map>
#include <memory>

class QTimer;

namespace benchtrail {

/// The series that are being collected, each with its samples so far.
class ReadingTable : public Table
{
public:
    explicit ReadingTable(Context &context);

    /// Adds a reading, or replaces the earlier one of the same series and revision.
    void put(const Reading &reading);
    void clear();

private:
    void refresh();

    std::vector<std::shared_ptr<const Reading>> m_readings;
    std::map<std::string, std::size_t> m_rowByName;
    /// Merges refreshes, because a command may deliver thousands of readings at once.
    QTimer *m_delay;
};

} // namespace benchtrail
