#include "importers/tables/RowRuns.h"

#include <fmt/format.h>

namespace benchtrail {

RowRuns::RowRuns(const TableLayout &layout)
    : m_layout(layout), m_commit(layout.find(Use::Commit)), m_date(layout.find(Use::Date)),
      m_branch(layout.find(Use::Branch)), m_pullRequest(layout.find(Use::PullRequest))
{
}

ResultList &RowRuns::resultsFor(const TableRow &row, const std::string &machine)
{
    const bool isDated = m_layout.hasRunForEachDate;
    const std::string key = fmt::format("{1}{0}{2}{0}{3}{0}{4}{0}{5}", '\0', row.text(m_commit),
                                        isDated ? row.text(m_date) : "", row.text(m_branch),
                                        machine, row.text(m_pullRequest));
    const auto [entry, isNew] = m_indexByKey.try_emplace(key, m_runs.size());
    if (isNew) {
        Run &run = m_runs.emplace_back(m_layout.run);
        m_results.emplace_back();
        run.mayGrow = true;
        if (!row.text(m_commit).empty())
            run.commit.name = row.text(m_commit);
        run.branch = row.text(m_branch);
        run.machine = machine;
        run.pullRequest = parsePullRequest(row.text(m_pullRequest));
        if (!run.pullRequest && !row.text(m_pullRequest).empty())
            row.fail(
                fmt::format("the pull request \"{}\" is not a number", row.text(m_pullRequest)));
    }
    std::optional<Time> &earliest = m_runs[entry->second].time;
    if (const std::optional<Time> time = isNew || !isDated ? row.time(m_date) : std::nullopt;
        time && (!earliest || time < earliest))
        earliest = time;
    return m_results[entry->second];
}

std::vector<Run> RowRuns::take()
{
    for (std::size_t i = 0; i < m_runs.size(); ++i)
        m_runs[i].results = m_results[i].take();
    return std::move(m_runs);
}

} // namespace benchtrail
