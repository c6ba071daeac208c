#include "app/workflows/comparing/FileSnapshot.h"

#include "app/workflows/importing/FileWalk.h"
#include "model/config/Pins.h"
#include "model/results/Conditions.h"
#include "model/results/Direction.h"
#include "model/results/Pooling.h"
#include "model/results/SkippedChecks.h"
#include "model/results/VariantNames.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

/// Pools the runs that were read from files into one side of a comparison.
class SnapshotBuilder
{
public:
    SnapshotBuilder(std::string path, const Rules &rules, Warnings &warnings)
        : m_path(std::move(path)), m_rules(rules), m_warnings(warnings)
    {
    }

    void add(std::vector<Run> runs)
    {
        std::map<std::string, std::string> firstEnvironments;
        for (const Run &run : runs) {
            for (const Result &result :
                 run.variant.kind == VariantKind::None ? std::span<const Result>() : run.results)
                m_variantNames.note(keyOf(run, result), run.variant);
            if (run.variant.kind == VariantKind::Environment
                && firstEnvironments.try_emplace(run.machine, run.variant.name).first->second
                       != run.variant.name)
                m_variantNames.noteSeveralEnvironments(run.machine);
        }
        for (Run &run : runs)
            add(run);
        side.kernels = pooledKernels(m_kernels);
    }

    Head side{.isFile = true};

private:
    SeriesKey keyOf(const Run &run, const Result &result) const
    {
        return {m_rules.presentName(result.benchmark), result.metric, run.machine};
    }

    Series seriesOf(const Run &run, const Result &result) const
    {
        Series series{{}, keyOf(run, result), result.unit, result.better, result.kind, run.target};
        series.variant = run.variant;
        series.nameFit = result.nameFit;
        if (const std::string name = m_variantNames.benchmarkOf(series.key, run.variant);
            name != series.key.benchmark) {
            series.formerKeys = {series.key};
            series.key.benchmark = m_rules.presentName(name);
        }
        series.statedFamily =
            familyAfterRenaming(result.family, result.benchmark, series.key.benchmark);
        return series;
    }

    void add(Run &run)
    {
        noteCommit(run);
        if (!m_seenRuns.insert(run.fingerprint + run.results.front().benchmark + run.variant.name)
                 .second)
            return;
        for (const AttachedKernels &kernels : run.kernels)
            m_kernels.push_back(
                {m_rules.presentName(kernels.benchmark), run.machine, {}, kernels.set});
        m_runs.push_back({run.origin.path, run.machine, run.tags[tags::host]});
        const Tags pins = wasSkipped(checks::pin, run.tags) ? Tags() : pinsAmong(run.tags, m_rules);
        const Tags conditions = conditionsAmong(run.tags);
        for (Result &result : run.results) {
            Series series = seriesOf(run, result);
            const SeriesKey key = series.key;
            const auto earlier = side.snapshot.find(key);
            const bool differs = earlier != side.snapshot.end()
                                 && earlier->second.samples.values != result.samples.values
                                 && !conditionsDiffer(earlier->second.conditions, conditions);
            if (earlier != side.snapshot.end())
                warnOfOppositeDirections(earlier->second.series, series, m_warnings);
            const Measurement &pooled = addToSnapshot(side.snapshot, {std::move(series),
                                                                      std::move(result.samples),
                                                                      {},
                                                                      run.commit.name,
                                                                      pins,
                                                                      false,
                                                                      skippedChecksOf(run.tags),
                                                                      conditions,
                                                                      caveatsAmong(result.tags)});
            const std::size_t firstRun =
                m_firstRunOf.try_emplace(&pooled, m_runs.size() - 1).first->second;
            if (differs && firstRun != m_runs.size() - 1
                && m_checkedPairs.emplace(firstRun, m_runs.size()).second)
                warnIfPoolingLooksWrong(m_runs[firstRun], m_runs.back(), key.benchmark, m_warnings);
        }
    }

    void noteCommit(const Run &run)
    {
        const std::string &name = run.commit.name;
        Commit &commit = side.commit;
        if (commit.name.empty() || abbreviates(commit.name, name)) {
            commit = run.commit;
            commit.firstRunTime = run.time;
        } else if (!name.empty() && name != commit.name && !abbreviates(name, commit.name)) {
            throw InputError(fmt::format("{}: it holds results of several commits, such as {} and "
                                         "{}. Import it, and compare two of them.",
                                         m_path, shortName(commit.name), shortName(name)));
        }
    }

    std::string m_path;
    const Rules &m_rules;
    Warnings &m_warnings;
    VariantNames m_variantNames;
    std::set<std::string> m_seenRuns;
    KernelSide m_kernels;
    std::vector<RunAppearance> m_runs;
    std::map<const Measurement *, std::size_t> m_firstRunOf;
    std::set<std::pair<std::size_t, std::size_t>> m_checkedPairs;
};

} // namespace

void warnOfOppositeDirections(const Series &one, const Series &other, Warnings &warnings)
{
    if (one.better != other.better && one.better != Better::None && other.better != Better::None)
        warnings.add(
            "changes of direction",
            fmt::format("{} of {} is better lower in one file and higher in another, and is "
                        "judged as better {}. A rule with `better` settles its direction.",
                        one.key.metric, one.key.benchmark,
                        nameOf(agreedDirection(one, other.better))));
}

Mapping mappingOfBaseline(Mapping ofHead)
{
    ofHead.commit.clear();
    std::erase_if(ofHead.tags, [&](const auto &tag) { return tag.first != ofHead.machineFromTag; });
    return ofHead;
}

Head readSnapshot(const std::filesystem::path &path, Mapping mapping, const Config &config,
                  Warnings &warnings, Progress &progress)
{
    // Give every unnamed binary the same name, so that two files match whatever they are called.
    if (!std::filesystem::is_directory(path))
        mapping.nameOfNameless = "module";
    std::vector<Run> all;
    const auto receive = [&](std::vector<Run> runs) {
        for (Run &run : runs) {
            if (!run.results.empty())
                all.push_back(std::move(run));
        }
    };
    FileWalk(std::move(mapping), config, receive, warnings, progress).readPath(path);
    SnapshotBuilder builder(path.string(), config.rules, warnings);
    builder.add(std::move(all));
    return std::move(builder.side);
}

} // namespace benchtrail
