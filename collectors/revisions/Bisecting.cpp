#include "collectors/revisions/Bisecting.h"

#include "model/triage/Finding.h"
#include "model/verdicts/Paired.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace benchtrail {

namespace {

using Side = BisectStep::Side;

void require(Build &build, const std::string &commit)
{
    if (const std::string failure = build.commit() == commit ? "" : build.moveTo(commit);
        !failure.empty())
        throw InputError(fmt::format("{} does not build: {}", shortName(commit), failure));
}

/// Clear regressions, then other clear changes, each by size.
PairedRow mostChanged(const std::vector<PairedRow> &rows)
{
    return *std::ranges::max_element(rows, {}, [](const PairedRow &row) {
        return std::tuple(row.verdict == Verdict::Regression, row.differs(),
                          row.verdict == Verdict::Inconclusive,
                          row.base && row.head ? magnitude(*row.base, *row.head) : -1);
    });
}

/// Which end the row is nearer to.
BisectStep judge(const std::vector<PairedRow> &rows, const PairedRow &ends)
{
    // A resumed bisection may be on another node; what counts is the ratio to the good end there.
    const auto row = std::ranges::find_if(rows, [&](const PairedRow &one) {
        return one.key.benchmark == ends.key.benchmark && one.key.metric == ends.key.metric
               && one.head
               && (one.key.machine == ends.key.machine
                   || std::ranges::count(rows, ends.key, &PairedRow::key) == 0);
    });
    if (row == rows.end())
        return {};
    if (ends.kind == Kind::Exact)
        return {{},
                std::abs(*row->head - *ends.head) <= std::abs(*row->head - *ends.base) ? Side::Bad
                                                                                       : Side::Good,
                row->change};
    if (!row->change)
        return {};
    const double middle = *ends.change / 2;
    return {{},
            (*row->change > middle) == (middle > 0) ? Side::Bad : Side::Good,
            row->change,
            row->confidence < wantedConfidence || (*row->low <= middle && middle <= *row->high)};
}

BisectStep measure(Build &base, Build &head, const std::string &commit, const CollectJob &job,
                   InterleavingRules rules, const PairedRow &ends)
{
    rules.metric = ends.key.metric;
    BisectStep step;
    std::string failure = head.moveTo(commit);
    try {
        if (failure.empty())
            step = judge(interleave(base, head, job, rules,
                                    [&](const std::vector<PairedRow> &rows) {
                                        return !judge(rows, ends).isUncertain;
                                    }),
                         ends);
    } catch (const InputError &error) {
        failure = error.what();
    }
    if (step.side == Side::Skipped)
        job.warnings.add("skipped commits",
                         fmt::format("{} is skipped: {}", shortName(commit),
                                     failure.empty() ? "it gave no " + ends.key.metric : failure));
    step.commit = commit;
    return step;
}

} // namespace

std::vector<PairedRow> compareBuilds(Build &base, Build &head,
                                     const std::array<std::string, 2> &commits,
                                     const CollectJob &job, const InterleavingRules &rules,
                                     const RowsTest &isEnough)
{
    require(base, commits[0]);
    require(head, commits[1]);
    std::vector<PairedRow> rows = interleave(base, head, job, rules, isEnough);
    if (rows.empty())
        throw InputError(fmt::format(
            "The suite {} measured nothing that matches the benchmark and the metric asked for. "
            "`benchtrail collect` shows what it measures.",
            job.suite.name));
    return rows;
}

Bisection bisectBuilds(Build &base, Build &head, const std::vector<std::string> &commits,
                       const CollectJob &job, const InterleavingRules &rules, Journal &journal)
{
    if (!journal.ends) {
        const auto isEnough = [](const std::vector<PairedRow> &rows) {
            return areAllClear(rows) || mostChanged(rows).verdict == Verdict::Regression;
        };
        const PairedRow ends = mostChanged(
            compareBuilds(base, head, {commits.front(), commits.back()}, job, rules, isEnough));
        if (!ends.head)
            throw InputError(
                fmt::format("{} was not measured at both ends ({}). The logs are in {}.",
                            ends.key.benchmark, nameOf(ends.verdict), job.place.raw.string()));
        if (!ends.differs())
            return {.ends = {.rows = {ends}}};
        journal.ends = ends;
        journal.save();
    }

    base.narrowTo(journal.ends->key.benchmark);
    head.narrowTo(journal.ends->key.benchmark);
    std::size_t good = 0;
    std::size_t bad = commits.size() - 1;
    std::vector<bool> isSkipped(commits.size());
    for (;;) {
        // The commit nearest to the middle that is not known to be unmeasurable.
        std::optional<std::size_t> next;
        const auto offCentre = [&](std::size_t index) {
            return std::max(index - good, bad - index);
        };
        for (std::size_t index = good + 1; index < bad; ++index) {
            if (!isSkipped[index] && (!next || offCentre(index) < offCentre(*next)))
                next = index;
        }
        if (!next)
            break;
        if (std::ranges::count(journal.steps, commits[*next], &BisectStep::commit) == 0) {
            require(base, commits.front());
            journal.steps.push_back(measure(base, head, commits[*next], job, rules, *journal.ends));
            journal.save();
        }
        const Side side =
            std::ranges::find(journal.steps, commits[*next], &BisectStep::commit)->side;
        if (side == Side::Skipped)
            isSkipped[*next] = true;
        else
            (side == Side::Good ? good : bad) = *next;
    }
    Bisection bisection{{.rows = {*journal.ends}}, journal.steps};
    for (std::size_t index = good + 1; index <= bad; ++index)
        bisection.culprits.push_back({.name = commits[index]});
    return bisection;
}

} // namespace benchtrail
