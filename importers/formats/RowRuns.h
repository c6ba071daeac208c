#pragma once

#include "importers/ResultList.h"
#include "importers/text/InputTable.h"
#include "model/base/Warnings.h"

#include <string>
#include <unordered_map>
#include <vector>

namespace benchtrail {

/// The titles under which a table's benchmarks may be named.
inline const ColumnKeys benchmarkKeys = {"benchmark", "benchmarkname", "name",  "test",
                                         "testname",  "testcase",      "model", "kernel"};
inline const ColumnKeys commitKeys = {"commit", "commithash", "commitid", "commitsha", "githash",
                                      "gitsha", "gitcommit",  "sha",      "revision"};
inline const ColumnKeys dateKeys = {"date", "datetime", "timestamp", "commitdate"};

/// Sorts the rows of a table into runs, by their commit, date, branch and machine.
class RowRuns
{
public:
    RowRuns(const InputTable &table, Column date);

    /// The columns that it reads, or would if the table had them.
    std::vector<Column> columns() const
    {
        return {commit, m_date, m_branch, m_pullRequest, machine};
    }
    /// The results of the row's run, to which one more is to be added.
    ResultList &resultsFor(const TableRow &row);
    std::vector<Run> take();

    const Column commit;
    const Column machine;

private:
    Column m_date;
    Column m_branch;
    Column m_pullRequest;
    std::vector<Run> m_runs;
    std::vector<ResultList> m_results;
    std::unordered_map<std::string, std::size_t> m_indexByKey;
};

/// Names the columns that are not among those read.
void warnOfIgnoredColumns(const InputTable &table, const std::vector<Column> &read,
                          Warnings &warnings);

} // namespace benchtrail
