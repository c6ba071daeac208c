#include "importers/formats/RowRuns.h"

#include "importers/ResultList.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <set>

namespace benchtrail {

RowRuns::RowRuns(const InputTable &table, Column date)
    : commit(table.column(commitKeys)), machine(table.column({"machine"})), m_date(date),
      m_branch(table.column({"branch"})), m_pullRequest(table.column({"pr", "pullrequest"}))
{
}

ResultList &RowRuns::resultsFor(const TableRow &row)
{
    const std::string key =
        fmt::format("{1}{0}{2}{0}{3}{0}{4}{0}{5}", '\0', row.text(commit), row.text(m_date),
                    row.text(m_branch), row.text(machine), row.text(m_pullRequest));
    const auto [entry, isNew] = m_indexByKey.try_emplace(key, m_runs.size());
    if (isNew) {
        Run &run = m_runs.emplace_back();
        m_results.emplace_back();
        run.mayGrow = true;
        run.commit.name = row.text(commit);
        run.branch = row.text(m_branch);
        run.machine = row.text(machine);
        run.time = row.time(m_date);
        run.pullRequest = parsePullRequest(row.text(m_pullRequest));
        if (!run.pullRequest && !row.text(m_pullRequest).empty())
            row.fail(fmt::format("the pull request \"{}\" is no number", row.text(m_pullRequest)));
    }
    return m_results[entry->second];
}

std::vector<Run> RowRuns::take()
{
    for (std::size_t i = 0; i < m_runs.size(); ++i)
        m_runs[i].results = m_results[i].take();
    return std::move(m_runs);
}

void warnOfIgnoredColumns(const InputTable &table, const std::vector<Column> &read,
                          Warnings &warnings)
{
    const std::set<Column> used(read.begin(), read.end());
    std::vector<std::string> ignored;
    for (std::size_t column = 0; column < table.header().size(); ++column) {
        if (!used.contains(column) && !table.header().title(column).empty())
            ignored.push_back(table.header().title(column));
    }
    if (!ignored.empty())
        warnings.add("files with unknown columns",
                     table.file().describe(table.header().row.offset,
                                           "these columns are ignored: "
                                               + elided(joined(ignored, ", "), 400)));
}

} // namespace benchtrail
