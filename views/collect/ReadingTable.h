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

    /// Replaces the earlier reading of that series and revision.
    void put(const Reading &reading);
    void clear();

private:
    void refresh();

    std::vector<std::shared_ptr<const Reading>> m_readings;
    std::map<std::string, std::size_t> m_rowByName;
    /// A command may deliver thousands at once.
    QTimer *m_delay;
};

} // namespace benchtrail
