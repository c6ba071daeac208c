#include "model/store/SampleReader.h"

#include "model/store/derived/CommitResults.h"
#include "model/store/facts/Packing.h"
#include "model/store/facts/SeriesLists.h"
#include "model/store/facts/TagSets.h"

namespace benchtrail {
namespace {

constexpr std::size_t mostResultsHeld = 300'000;
constexpr std::size_t mostPointsInPass = 1'000'000;

std::unordered_map<StatedSeriesId, SeriesId> membersOf(Database &database,
                                                       std::span<const SeriesId> series)
{
    std::unordered_map<StatedSeriesId, SeriesId> members;
    for (const SeriesId id : series) {
        for (const StatedSeriesId member : database.column<StatedSeriesId>(
                 "SELECT stated_series_id FROM members WHERE series_id = ?", id))
            members.emplace(member, id);
    }
    return members;
}

struct PackedHistory
{
    std::vector<const Commit *> commits;
    std::string samples;
};

std::unordered_map<SeriesId, PackedHistory> readHistories(Database &database,
                                                          std::span<const SeriesId> series,
                                                          const Timeline &timeline,
                                                          Progress &progress)
{
    const Transaction reading(database, Transaction::Mode::Read);
    Membership membership(database, membersOf(database, series));
    std::unordered_map<SeriesId, PackedHistory> histories;
    for (const Commit &commit : timeline.commits()) {
        progress.advance("Reading samples", 0, 0);
        CommitResults(database, membership, commit.id)
            .forEachSeries([&](SeriesId id, const PooledResults &pooled) {
                PackedHistory &history = histories[id];
                history.commits.push_back(&commit);
                appendResult(history.samples, pooled.samples, std::nullopt);
            });
    }
    return histories;
}

} // namespace

SampleReader::SampleReader(Store &store) : m_database(databaseOf(store)) {}

SampleReader::SampleReader(Store &store, std::span<const SeriesId> series)
    : m_database(databaseOf(store)),
      m_membership(std::make_unique<Membership>(m_database, membersOf(m_database, series)))
{
}

SampleReader::~SampleReader() = default;

std::optional<PooledResults> SampleReader::at(SeriesId series, CommitId commit)
{
    auto known = m_commits.find(commit);
    if (known == m_commits.end()) {
        // The cache is never cleared while it has two commits or fewer, so that both sides of a
        // comparison fit however large they are.
        if (m_heldCount > mostResultsHeld && m_commits.size() > 2) {
            m_commits.clear();
            m_heldCount = 0;
        }
        const Transaction reading(m_database, Transaction::Mode::Read);
        if (!m_membership)
            m_membership = std::make_unique<Membership>(
                m_database, m_database.query("SELECT stated_series_id, series_id FROM members"));
        known =
            m_commits
                .emplace(commit, std::make_unique<CommitResults>(m_database, *m_membership, commit))
                .first;
        m_heldCount += known->second->size();
    }
    return known->second->of(series);
}

Tags SampleReader::tagsOf(const PooledResults &pooled)
{
    return pooled.tagSet == 0 ? Tags() : loadTagSet(m_database, TagSetId{pooled.tagSet});
}

void readAllSamples(Store &store, std::span<const Series> series, const Timeline &timeline,
                    Progress &progress, const SampleReceiver &receive)
{
    Database &database = databaseOf(store);
    Samples samples;
    // Each pass over the commits collects only as many series as fit the limit on points, which
    // bounds memory.
    while (!series.empty()) {
        std::vector<SeriesId> ids;
        for (std::size_t points = 0; ids.size() < series.size() && points < mostPointsInPass;) {
            points += series[ids.size()].pointCount;
            ids.push_back(series[ids.size()].id);
        }
        auto histories = readHistories(database, ids, timeline, progress);
        for (const Series &one : series.first(ids.size())) {
            progress.advance("Reading samples", 0, 0);
            const PackedHistory &history = histories[one.id];
            Unpacker unpacker(database, history.samples);
            for (const Commit *commit : history.commits) {
                unpacker.readResult(samples);
                receive(one, *commit, samples);
            }
        }
        series = series.subspan(ids.size());
    }
}

std::vector<Point> loadPointsUnder(Store &store, const Rules &rules, const Series &series,
                                   const Timeline &timeline)
{
    Database &database = databaseOf(store);
    const Transaction reading(database, Transaction::Mode::Read);
    std::unordered_map<StatedSeriesId, SeriesId> members;
    for (const StatedSeries &stated : loadAllStatedSeries(database)) {
        const SeriesKey &key = stated.key;
        if (key.metric == series.key.metric && key.machine == series.key.machine
            && (stated.unit == series.unit || stated.fitsAnyUnit())
            && (key.benchmark == series.key.benchmark
                || rules.presentName(key.benchmark) == series.key.benchmark))
            members.emplace(stated.id, series.id);
    }
    Membership membership(database, std::move(members));
    std::vector<Point> points;
    for (const Commit &commit : timeline.commits()) {
        if (const auto pooled = CommitResults(database, membership, commit.id).of(series.id))
            points.push_back(pooled->samples.point(commit.id));
    }
    return points;
}

} // namespace benchtrail
