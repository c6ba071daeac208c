#include "model/store/facts/ForgottenRuns.h"

#include "model/store/facts/CommitNames.h"
#include "model/store/facts/FileVersions.h"

#include <algorithm>
#include <cstring>

namespace benchtrail {
namespace {

/// Stored byte for byte in `forgotten_runs.result_digests`, so its layout must not change.
struct ResultDigest
{
    std::uint32_t name = 0;
    std::uint32_t sampleCount = 0;
    std::int64_t samples = 0;
};
static_assert(sizeof(ResultDigest) == 16);

struct Note
{
    std::int64_t id = 0;
    std::string commit;
    std::string machine;
    RunOrigin origin;
    std::int64_t valuesDigest = 0;
    std::vector<ResultDigest> results;
};

const std::string selectNotes = R"sql(
    SELECT id, commit_name, machine, results_commit, file_stamp, source_id, flags_digest,
           format_digest, values_digest, result_digests
    FROM forgotten_runs )sql";

std::vector<Note> readNotes(Query query)
{
    std::vector<Note> notes;
    while (query.next()) {
        Note &note = notes.emplace_back();
        Blob results;
        query.into(note.id, note.commit, note.machine, note.origin.resultsCommit,
                   note.origin.fileStamp, note.origin.source, note.origin.flagsDigest,
                   note.origin.formatDigest, note.valuesDigest, results);
        note.results.resize(results.bytes.size() / sizeof(ResultDigest));
        if (!note.results.empty())
            std::memcpy(note.results.data(), results.bytes.data(),
                        note.results.size() * sizeof(ResultDigest));
    }
    return notes;
}

template <typename T>
std::string_view bytesOf(std::span<const T> items)
{
    return {reinterpret_cast<const char *>(items.data()), items.size_bytes()};
}

std::uint32_t nameDigestOf(const Result &result)
{
    return static_cast<std::uint32_t>(shortDigestOf(nameOfResult(result)));
}

std::vector<ResultDigest> digestsOf(std::span<const Result> results)
{
    std::vector<ResultDigest> digests;
    for (const Result &result : results)
        digests.push_back({nameDigestOf(result),
                           static_cast<std::uint32_t>(result.samples.values.size()),
                           shortDigestOf(bytesOf<double>(result.samples.values))});
    return digests;
}

/// Returns a digest of the samples alone. Unlike a fingerprint, it stays the same when flags rename
/// the machine or the benchmarks.
std::int64_t valuesDigestOf(std::span<const Result> results)
{
    std::uint64_t sum = 0;
    for (const Result &result : results)
        sum += static_cast<std::uint64_t>(shortDigestOf(bytesOf<double>(result.samples.values)));
    return static_cast<std::int64_t>(sum);
}

/// Returns the results without the forgotten rows. Returns nothing if the results do not contain
/// those rows, which means that they are a rerun or a correction.
std::optional<std::vector<Result>> withoutForgottenRows(const std::vector<Result> &results,
                                                        std::span<const Note> notes)
{
    std::unordered_multimap<std::uint32_t, std::size_t> indexOf;
    for (std::size_t i = 0; i < results.size(); ++i)
        indexOf.emplace(nameDigestOf(results[i]), i);
    std::map<std::size_t, std::size_t> forgottenCounts;
    for (const Note &note : notes) {
        for (const ResultDigest &digest : note.results) {
            const auto found = indexOf.find(digest.name);
            if (found == indexOf.end())
                continue;
            std::size_t &count = forgottenCounts[found->second];
            const auto rest = std::span(results[found->second].samples.values).subspan(count);
            if (rest.size() < digest.sampleCount
                || shortDigestOf(bytesOf(rest.first(digest.sampleCount))) != digest.samples)
                return std::nullopt;
            count += digest.sampleCount;
        }
    }
    if (forgottenCounts.empty())
        return std::nullopt;
    std::vector<Result> remainder;
    for (std::size_t i = 0; i < results.size(); ++i) {
        const auto forgotten = forgottenCounts.find(i);
        if (forgotten == forgottenCounts.end()) {
            remainder.push_back(results[i]);
        } else if (forgotten->second < results[i].samples.values.size()) {
            std::vector<double> &values = remainder.emplace_back(results[i]).samples.values;
            values.erase(values.begin(),
                         values.begin() + static_cast<std::ptrdiff_t>(forgotten->second));
        }
    }
    return remainder;
}

/// Format 1 kept only the fingerprint of a forgotten run. The rest is filled in from its file.
void completeNote(Database &database, std::int64_t id, const ArrivingFile &file, const Run &run)
{
    const std::vector<ResultDigest> digests =
        run.mayGrow ? digestsOf(run.results) : std::vector<ResultDigest>();
    database.execute(R"sql(
        UPDATE forgotten_runs SET (machine, stated_time, file, results_commit, file_stamp,
            flags_digest, format_digest, values_digest, result_digests) = (?, ?, ?, ?, ?, ?, ?, ?, ?)
        WHERE id = ? AND file = '' AND fingerprint = ? AND source_id IS ?)sql",
                     run.machine, run.time, file.path, file.origin.resultsCommit,
                     file.origin.fileStamp, file.origin.flagsDigest, file.origin.formatDigest,
                     valuesDigestOf(run.results), Blob{bytesOf<ResultDigest>(digests)}, id,
                     run.fingerprint, file.origin.source);
}

std::string nameOfCommit(Database &database, std::optional<CommitId> commit)
{
    return database.value<std::string>("SELECT name FROM commits WHERE id = ?", commit)
        .value_or("");
}

} // namespace

void noteAsForgotten(Database &database, StatedSeriesReader &stated, const RunRow &run)
{
    const std::vector<Result> results = loadResults(database, stated, run.id);
    const std::vector<ResultDigest> digests =
        run.mayGrow ? digestsOf(results) : std::vector<ResultDigest>();
    database.execute(R"sql(
        INSERT INTO forgotten_runs
        SELECT NULL, fingerprint, iif(is_placed_by_date, '', name), source_id,
               coalesce(first_run_id, runs.id), coalesce(places.time, first_run_time), machine,
               stated_time, file, results_commit, file_stamp, flags_digest, format_digest, ?2, ?3
        FROM runs JOIN commits ON commits.id = runs.commit_id
        LEFT JOIN places ON places.commit_id = runs.commit_id WHERE runs.id = ?1)sql",
                     run.id, valuesDigestOf(results), Blob{bytesOf<ResultDigest>(digests)});
    // The runs that this run had corrected are noted too, or a sync would bring them back in its
    // place.
    database.execute(R"sql(
        INSERT INTO forgotten_runs (fingerprint, commit_name, source_id)
        SELECT corrections.fingerprint, commit_name, source_id FROM corrections, forgotten_runs
        WHERE corrections.run_id = ? AND forgotten_runs.id = ?)sql",
                     run.id, database.lastInsertedId());
}

ForgottenPart forgottenPartOf(Database &database, const ArrivingFile &file,
                              const ArrivingRun &arriving)
{
    static const std::string byFingerprint = selectNotes + "WHERE fingerprint = ?";
    static const std::string byPlace =
        selectNotes
        + "WHERE file = ? AND substr(commit_name, 1, 6) = substr(?, 1, 6) AND stated_time IS ? "
          "ORDER BY id";
    static const std::string byVersion =
        selectNotes + "WHERE file = ? AND results_commit = ? AND file_stamp = ?";

    const Run &run = arriving.run;
    const std::string commit = nameOfCommit(database, arriving.commit);
    const auto hasSameCommit = [&](const Note &note) {
        return isSameCommit(withTagResolved(database, note.commit), commit);
    };
    std::set<std::int64_t> whole;
    for (const Note &note : readNotes(database.query(byFingerprint, run.fingerprint))) {
        if (hasSameCommit(note) || (run.isCommitInferred && run.time))
            whole.insert(note.id);
    }
    // A corrected path pattern can give the only run of a file another commit.
    if (file.runCount == 1 && file.isVersionKnown()) {
        for (const Note &note : readNotes(database.query(
                 byVersion, file.path, file.origin.resultsCommit, file.origin.fileStamp))) {
            if (file.isReadDifferentlyThan(note.origin))
                whole.insert(note.id);
        }
    }

    std::vector<Note> atPlace = readNotes(database.query(byPlace, file.path, commit, run.time));
    if (commit.substr(0, 6) != run.commit.name.substr(0, 6))
        std::ranges::move(readNotes(database.query(byPlace, file.path, run.commit.name, run.time)),
                          std::back_inserter(atPlace));
    std::vector<Note> growing;
    for (Note &note : atPlace) {
        const bool isReread = file.isReadDifferentlyThan(note.origin);
        const bool isSameMachine = note.machine == run.machine;
        if (!hasSameCommit(note))
            continue;
        if (isReread
            && ((isSameMachine && !run.mayGrow)
                || note.valuesDigest == valuesDigestOf(run.results)))
            whole.insert(note.id);
        if (run.mayGrow && (isSameMachine || isReread))
            growing.push_back(std::move(note));
    }

    ForgottenPart part;
    if (std::optional<std::vector<Result>> remainder =
            growing.empty() ? std::nullopt : withoutForgottenRows(run.results, growing)) {
        if (whole.empty())
            part.remainder = std::move(*remainder);
        for (const Note &note : growing)
            whole.insert(note.id);
    }
    part.notes.assign(whole.begin(), whole.end());
    return part;
}

void renewNotes(Database &database, const ArrivingFile &file, const ArrivingRun &arriving,
                const ForgottenPart &part)
{
    static const std::string byId = selectNotes + "WHERE id = ?";
    const RunOrigin &origin = file.origin;
    for (const std::int64_t id : part.notes) {
        completeNote(database, id, file, arriving.run);
        if (!file.isReadDifferentlyThan(readNotes(database.query(byId, id)).at(0).origin))
            continue;
        database.execute("UPDATE forgotten_runs SET machine = ?, stated_time = ?, commit_name = ?, "
                         "source_id = ?, flags_digest = ?, format_digest = ? WHERE id = ?",
                         arriving.run.machine, arriving.run.time,
                         nameOfCommit(database, arriving.commit), origin.source, origin.flagsDigest,
                         origin.formatDigest, id);
        if (part.remainder.empty())
            database.execute("UPDATE forgotten_runs SET fingerprint = ? WHERE id = ?",
                             arriving.run.fingerprint, id);
    }
}

void dropNotes(Database &database, const ForgottenPart &part)
{
    for (const std::int64_t id : part.notes)
        database.execute("DELETE FROM forgotten_runs WHERE id = ?", id);
}

} // namespace benchtrail
