#pragma once

#include "importers/ResultList.h"
#include "importers/tables/TableLayout.h"

#include <unordered_map>

namespace benchtrail {

/// Groups the rows of a table into runs, by their commit, date, branch, machine and pull request.
class RowRuns
{
public:
    /// The layout must outlive this object.
    explicit RowRuns(const TableLayout &layout);

    /// Returns the result list of the row's run, and creates the run if it is new.
    ResultList &resultsFor(const TableRow &row, const std::string &machine);
    std::vector<Run> take();

private:
    const TableLayout &m_layout;
    Column m_commit;
    Column m_date;
    Column m_branch;
    Column m_pullRequest;
    std::vector<Run> m_runs;
    std::vector<ResultList> m_results;
    std::unordered_map<std::string, std::size_t> m_indexByKey;
};

} // namespace benchtrail
