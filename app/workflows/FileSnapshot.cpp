#include "app/workflows/FileSnapshot.h"

#include "app/workflows/FileWalk.h"
#include "model/Pooling.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {
namespace {

class SnapshotBuilder
{
public:
    SnapshotBuilder(std::string path, Warnings &warnings)
        : m_path(std::move(path)), m_warnings(warnings)
    {
    }

    void add(Run &run)
    {
        noteCommit(run);
        if (!m_seenRuns.insert(run.fingerprint + run.results.front().benchmark).second)
            return;
        m_runs.push_back({run.origin.path, run.machine, run.tags[tags::host]});
        for (const Result &result : run.results) {
            const SeriesKey key{result.benchmark, result.metric, run.machine};
            Measurement &measurement = measurementOf(key, result);
            if (measurement.samples.values.empty())
                measurement.series = {{}, key, result.unit, result.better, result.kind, run.target};
            const std::size_t firstRun =
                m_firstRunOf.try_emplace(&measurement, m_runs.size() - 1).first->second;
            if (firstRun != m_runs.size() - 1 && measurement.samples.values != result.samples.values
                && m_checkedPairs.emplace(firstRun, m_runs.size()).second)
                warnIfPoolingLooksWrong(m_runs[firstRun], m_runs.back(), key.benchmark, m_warnings);
            measurement.samples.add(result.samples.status, result.samples.values);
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

    /// A failure with no unit belongs to the series whatever its unit.
    Measurement &measurementOf(const SeriesKey &key, const Result &result)
    {
        const auto [first, last] = side.snapshot.equal_range(key);
        const auto found = std::find_if(first, last, [&](const auto &entry) {
            return entry.second.series.unit == result.unit || entry.second.samples.values.empty()
                   || result.samples.values.empty();
        });
        return found != last ? found->second
                             : side.snapshot.emplace_hint(last, key, Measurement())->second;
    }

    std::string m_path;
    Warnings &m_warnings;
    std::set<std::string> m_seenRuns;
    std::vector<RunAppearance> m_runs;
    std::map<const Measurement *, std::size_t> m_firstRunOf;
    std::set<std::pair<std::size_t, std::size_t>> m_checkedPairs;
};

} // namespace

Head readSnapshot(const std::filesystem::path &path, const Mapping &mapping, Warnings &warnings,
                  Progress &progress)
{
    SnapshotBuilder builder(path.string(), warnings);
    const auto receive = [&](std::vector<Run> runs) {
        for (Run &run : runs) {
            if (!run.results.empty())
                builder.add(run);
        }
    };
    FileWalk(mapping, receive, warnings).readPath(path, progress);
    return std::move(builder.side);
}

} // namespace benchtrail
