#include "app/workflows/comparing/FileSnapshot.h"

#include "app/workflows/importing/FileWalk.h"
#include "model/config/Pins.h"
#include "model/results/Pooling.h"
#include "model/results/SkippedChecks.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

class SnapshotBuilder
{
public:
    SnapshotBuilder(std::string path, const Rules &rules, Warnings &warnings)
        : m_path(std::move(path)), m_rules(rules), m_warnings(warnings)
    {
    }

    void add(Run &run)
    {
        noteCommit(run);
        if (!m_seenRuns.insert(run.fingerprint + run.results.front().benchmark).second)
            return;
        m_runs.push_back({run.origin.path, run.machine, run.tags[tags::host]});
        const Tags pins = wasSkipped(checks::pin, run.tags) ? Tags() : pinsAmong(run.tags, m_rules);
        for (Result &result : run.results) {
            const SeriesKey key{m_rules.presentName(result.benchmark), result.metric, run.machine};
            const auto earlier = side.snapshot.find(key);
            const bool differs = earlier != side.snapshot.end()
                                 && earlier->second.samples.values != result.samples.values;
            Series series{{}, key, result.unit, result.better, result.kind, run.target};
            const Measurement &pooled = addToSnapshot(side.snapshot, {std::move(series),
                                                                      std::move(result.samples),
                                                                      {},
                                                                      run.commit.name,
                                                                      pins,
                                                                      false,
                                                                      skippedChecksOf(run.tags)});
            const std::size_t firstRun =
                m_firstRunOf.try_emplace(&pooled, m_runs.size() - 1).first->second;
            if (differs && firstRun != m_runs.size() - 1
                && m_checkedPairs.emplace(firstRun, m_runs.size()).second)
                warnIfPoolingLooksWrong(m_runs[firstRun], m_runs.back(), key.benchmark, m_warnings);
        }
    }

    Head side{.isFile = true};

private:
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
    std::set<std::string> m_seenRuns;
    std::vector<RunAppearance> m_runs;
    std::map<const Measurement *, std::size_t> m_firstRunOf;
    std::set<std::pair<std::size_t, std::size_t>> m_checkedPairs;
};

} // namespace

Mapping mappingOfBaseline(Mapping ofHead)
{
    ofHead.commit.clear();
    std::erase_if(ofHead.tags, [&](const auto &tag) { return tag.first != ofHead.machineFromTag; });
    return ofHead;
}

Head readSnapshot(const std::filesystem::path &path, Mapping mapping, const Config &config,
                  Warnings &warnings, Progress &progress)
{
    // Two files that are compared are one module, whatever they are called.
    if (!std::filesystem::is_directory(path))
        mapping.nameOfNameless = "module";
    SnapshotBuilder builder(path.string(), config.rules, warnings);
    const auto receive = [&](std::vector<Run> runs) {
        for (Run &run : runs) {
            if (!run.results.empty())
                builder.add(run);
        }
    };
    FileWalk(std::move(mapping), config, receive, warnings, progress).readPath(path);
    return std::move(builder.side);
}

} // namespace benchtrail
