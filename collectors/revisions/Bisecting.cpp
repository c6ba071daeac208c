#include "collectors/revisions/Bisecting.h"

#include "collectors/revisions/PinMoves.h"
#include "importers/git/Repository.h"
#include "model/base/Text.h"
#include "model/triage/Finding.h"
#include "model/verdicts/Paired.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace benchtrail {

namespace {

using Side = BisectStep::Side;

void require(Build &build, const TreeState &state)
{
    if (const std::string failure = build.state() == state ? "" : build.moveTo(state);
        !failure.empty())
        throw InputError(
            fmt::format("{} does not build: {}", shortName(state.innermostCommit()), failure));
}

std::vector<PairedRow> requireRows(std::vector<PairedRow> rows, const CollectJob &job)
{
    if (rows.empty())
        throw InputError(
            fmt::format("The suite {} measured nothing that matches the benchmark and the metric "
                        "asked for. `benchtrail collect` shows what it measures.",
                        job.suite.name));
    return rows;
}

std::vector<Explanation> explainBuilds(const KernelSide &base, const KernelSide &head)
{
    std::vector<Explanation> explanations = explainSides(base, head);
    sortMostImportantFirst(explanations);
    return explanations;
}

/// The row that a bisection should follow: a clear regression if there is one, else another clear
/// change, else an inconclusive one. Among equals, the largest change wins.
PairedRow mostChanged(const std::vector<PairedRow> &rows)
{
    return *std::ranges::max_element(rows, {}, [](const PairedRow &row) {
        return std::tuple(row.verdict == Verdict::Regression, row.differs(),
                          row.verdict == Verdict::Inconclusive,
                          row.base && row.head ? magnitude(*row.base, *row.head) : -1);
    });
}

/// Finds the followed series among `rows`, and tells whether its value is nearer to that of the
/// good end or the bad one. The step is skipped if the series has no value.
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

/// The indices of the last good commit and the first bad one.
struct Bounds
{
    std::size_t good = 0;
    std::size_t bad = 0;
};

/// Binary search over `count` commits, of which the first is good and the last is bad. Only skipped
/// commits lie between the bounds that it returns.
Bounds narrow(std::size_t count, const std::function<Side(std::size_t)> &sideOf)
{
    Bounds bounds{0, count - 1};
    std::vector<bool> isSkipped(count);
    for (;;) {
        // The commit nearest to the middle that is not known to be unmeasurable.
        std::optional<std::size_t> next;
        const auto offCentre = [&](std::size_t index) {
            return std::max(index - bounds.good, bounds.bad - index);
        };
        for (std::size_t index = bounds.good + 1; index < bounds.bad; ++index) {
            if (!isSkipped[index] && (!next || offCentre(index) < offCentre(*next)))
                next = index;
        }
        if (!next)
            return bounds;
        if (const Side side = sideOf(*next); side == Side::Skipped)
            isSkipped[*next] = true;
        else
            (side == Side::Good ? bounds.good : bounds.bad) = *next;
    }
}

class Bisector
{
public:
    Bisector(Build &base, Build &head, const CollectJob &job, InterleavingRules rules,
             Journal &journal)
        : m_base(base), m_head(head), m_job(job), m_rules(std::move(rules)), m_journal(journal)
    {
    }

    Bisection run(const std::vector<std::string> &commits)
    {
        m_goodEnd = {commits.front()};
        if (!m_journal.ends) {
            const PairedRow ends = compareEnds({commits.back()});
            if (!ends.differs())
                return {.ends = {.rows = {ends}}};
            m_journal.ends = ends;
            m_journal.save();
        }
        const PairedRow &ends = *m_journal.ends;
        m_rules.metric = ends.key.metric;
        m_base.narrowTo(ends.key.benchmark);
        m_head.narrowTo(ends.key.benchmark);

        const Bounds bounds = narrow(
            commits.size(), [&](std::size_t index) { return stepAt({commits[index]}).side; });
        Bisection bisection{.ends = {.rows = {ends}}, .wasCompiledOnly = m_journal.isCompiledOnly};
        for (std::size_t index = bounds.good + 1; index <= bounds.bad; ++index)
            bisection.culprits.push_back({.name = commits[index]});
        m_good = {commits[bounds.good]};
        m_bad = {commits[bounds.bad]};
        for (bool isSingle = bisection.culprits.size() == 1; isSingle;) {
            std::optional<SubmoduleCulprits> inner = goInside();
            isSingle = inner && inner->culprits.size() == 1 && !inner->mayBeOuter;
            if (inner)
                bisection.submodules.push_back(std::move(*inner));
        }
        if (m_job.suite.type != Suite::Type::Command || !m_job.suite.binaries.empty())
            bisection.explanations = explainBuilds(kernelsAt(m_good), kernelsAt(m_bad));
        bisection.steps = m_journal.steps;
        // Whoever repeats a finished bisection may have repaired the build in the meantime.
        std::erase_if(m_journal.steps,
                      [](const BisectStep &step) { return step.side == Side::Skipped; });
        m_journal.save();
        return bisection;
    }

private:
    /// Compares the two ends, and returns the series to follow. A regression that compiling alone
    /// shows is preferred, because following it needs no GPU and has no noise.
    PairedRow compareEnds(const TreeState &bad)
    {
        require(m_base, m_goodEnd);
        require(m_head, bad);
        m_kernels = {{m_goodEnd, m_base.kernels()}, {bad, m_head.kernels()}};
        InterleavingRules ofCompiling = m_rules;
        std::vector<PairedRow> compiled = compareCompiled(m_base, m_head, m_job, ofCompiling);
        // A failed compilation has a row whatever the metric, so the rows are searched by name.
        const bool isAskedFor = std::ranges::any_of(
            compiled, [&](const PairedRow &row) { return row.key.metric == m_rules.metric; });
        if (m_rules.isMetricOfIncident && !isAskedFor) {
            ofCompiling.metric = "*";
            compiled = compareCompiled(m_base, m_head, m_job, ofCompiling);
        }
        m_journal.isCompiledOnly =
            isAskedFor || m_job.options.isCompileOnly
            || std::ranges::count(compiled, Verdict::Regression, &PairedRow::verdict) > 0;

        const auto isEnough = [](const std::vector<PairedRow> &rows) {
            return areAllClear(rows) || mostChanged(rows).verdict == Verdict::Regression;
        };
        PairedRow ends = mostChanged(requireRows(
            m_journal.isCompiledOnly ? compiled
                                     : interleave(m_base, m_head, m_job, m_rules, isEnough),
            m_job));
        if (!ends.head)
            throw InputError(
                fmt::format("{} was not measured at both ends ({}). The logs are in {}.",
                            ends.key.benchmark, nameOf(ends.verdict), m_job.place.raw.string()));
        return ends;
    }

    /// Builds the state and compares it with the good end. If the step is skipped, `failure` says
    /// why.
    BisectStep measure(const TreeState &state, std::string &failure)
    {
        const PairedRow &ends = *m_journal.ends;
        require(m_base, m_goodEnd);
        failure = m_head.moveTo(state);
        if (!failure.empty())
            return {};
        m_kernels.emplace_back(state, m_head.kernels());
        failure = "it gave no " + ends.key.metric;
        try {
            return judge(m_journal.isCompiledOnly
                             ? compareCompiled(m_base, m_head, m_job, m_rules)
                             : interleave(m_base, m_head, m_job, m_rules,
                                          [&](const std::vector<PairedRow> &rows) {
                                              return !judge(rows, ends).isUncertain;
                                          }),
                         ends);
        } catch (const InputError &error) {
            failure = error.what();
            return {};
        }
    }

    /// Measures the state, unless the journal has it already. If the state cannot be measured,
    /// `onParent` is tried: the same submodule commit under the culprit's parent. A commit that
    /// moves a pin often also adapts the project to the new version, and so does not build with
    /// older ones.
    BisectStep stepAt(const TreeState &state, const std::optional<TreeState> &onParent = {})
    {
        for (const BisectStep &step : m_journal.steps) {
            if (step.commit == state.innermostCommit() && step.submodule == state.innermostPath())
                return step;
        }
        std::string failure;
        BisectStep step = measure(state, failure);
        if (step.side == Side::Skipped && onParent) {
            step = measure(*onParent, failure);
            step.isOnParent = true;
        }
        step.commit = state.innermostCommit();
        step.submodule = state.innermostPath();
        if (step.side == Side::Skipped)
            m_job.warnings.add("skipped commits",
                               fmt::format("{} is skipped: {}", shortName(step.commit), failure));
        m_journal.steps.push_back(step);
        m_journal.save();
        return step;
    }

    /// Bisects inside the submodule that causes the change between `m_good` and `m_bad`, and
    /// narrows those two to its commits. Returns nothing if no submodule is to blame.
    std::optional<SubmoduleCulprits> goInside()
    {
        const std::filesystem::path outer = m_bad.innermostPath();
        for (const PinMove &move : pinMovesBetween(m_head.tree() / outer, m_good.innermostCommit(),
                                                   m_bad.innermostCommit(), m_job.progress)) {
            const std::string path = outer / move.path;
            const auto sideOf = [&](const std::string &commit) {
                return stepAt(m_bad.with(path, commit), m_good.with(path, commit));
            };
            // If the culprit is still bad with the old pin, another of its changes is the cause.
            if (sideOf(move.from).side != Side::Good)
                continue;
            // Where only the parent builds with the old pin, that build proves nothing. If the
            // parent is also good with the new pin, the submodule is not the cause.
            if (sideOf(move.from).isOnParent
                && stepAt(m_good.with(path, move.to)).side == Side::Good)
                continue;
            PinPath way;
            try {
                way = pathOf(move, m_head.tree() / path, m_job.progress);
            } catch (const InputError &error) {
                m_job.warnings.add(
                    "submodules",
                    fmt::format("The submodule {} could not be bisected: {}", path, error.what()));
                continue;
            }
            const Bounds bounds = narrow(way.commits.size(), [&](std::size_t index) {
                return sideOf(way.commits[index]).side;
            });
            const bool isGoodOnParent = sideOf(way.commits[bounds.good]).isOnParent;
            const bool isLast = bounds.bad + 1 == way.commits.size();
            const bool isBadOnParent =
                isLast ? isGoodOnParent && stepAt(m_good.with(path, move.to)).side == Side::Bad
                       : sideOf(way.commits[bounds.bad]).isOnParent;
            SubmoduleCulprits found{.path = path,
                                    .isDropped = bounds.bad <= way.mergeBaseIndex,
                                    .mayBeOuter = isGoodOnParent != isBadOnParent};
            const Repository submodule(m_head.tree() / path);
            for (std::size_t index = bounds.good + 1; index <= bounds.bad; ++index)
                found.culprits.push_back(
                    submodule.commit(way.commits[index <= way.mergeBaseIndex ? index - 1 : index])
                        .value()
                        .commit);
            TreeState good = (isGoodOnParent ? m_good : m_bad).with(path, way.commits[bounds.good]);
            m_bad = (isBadOnParent ? m_good : m_bad).with(path, way.commits[bounds.bad]);
            m_good = std::move(good);
            return found;
        }
        return std::nullopt;
    }

    /// Builds the state if this process has not done so yet.
    KernelSide kernelsAt(const TreeState &state)
    {
        for (const auto &[built, kernels] : m_kernels) {
            if (built == state)
                return kernels;
        }
        return m_head.moveTo(state).empty() ? m_head.kernels() : KernelSide();
    }

    Build &m_base;
    Build &m_head;
    const CollectJob &m_job;
    InterleavingRules m_rules;
    Journal &m_journal;
    TreeState m_goodEnd;
    /// The last state known to be good, and the first known to be bad.
    TreeState m_good;
    TreeState m_bad;
    std::vector<std::pair<TreeState, KernelSide>> m_kernels;
};

} // namespace

void compareBuilds(Build &base, Build &head, const CollectJob &job, const InterleavingRules &rules,
                   AbResult &result)
{
    require(base, {result.base.name});
    require(head, {result.head.name});
    result.explanations = explainBuilds(base.kernels(), head.kernels());
    result.rows = interleave(base, head, job, rules, areAllClear);
    if (result.explanations.empty())
        requireRows(result.rows, job);
}

Bisection bisectBuilds(Build &base, Build &head, const std::vector<std::string> &commits,
                       const CollectJob &job, const InterleavingRules &rules, Journal &journal)
{
    return Bisector(base, head, job, rules, journal).run(commits);
}

} // namespace benchtrail
