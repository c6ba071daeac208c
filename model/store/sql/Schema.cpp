#include "model/store/sql/Schema.h"

#include <fmt/format.h>

#include <cmath>

namespace benchtrail {
namespace {

constexpr int applicationId = 0x4254524C; // "BTRL"

// Times are Unix milliseconds. Enumerations are stored as the numbers that their headers give. A
// table has AUTOINCREMENT where other connections cache its ids across transactions, so that the id
// of a deleted row is never reused.
constexpr const char *factTables = R"sql(
CREATE TABLE settings (key TEXT PRIMARY KEY, value) WITHOUT ROWID;

-- The subject, author and time are the source repository's. What a result file says is on its run.
CREATE TABLE commits (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    shortest_name TEXT,             -- the shortest form that was joined to it
    subject TEXT NOT NULL DEFAULT '',
    author TEXT NOT NULL DEFAULT '',
    time INTEGER,
    source_index INTEGER,           -- its place on the source's first-parent chain
    fork_index INTEGER              -- off that chain: the source_index of its merge base
);
CREATE INDEX commits_by_source_index ON commits (source_index) WHERE source_index IS NOT NULL;
CREATE INDEX commits_with_short_names ON commits (name)
    WHERE length(name) < 40 OR shortest_name IS NOT NULL;

-- What the source holds at a pinned path; empty where it has nothing there.
CREATE TABLE commit_pins (
    commit_id INTEGER NOT NULL REFERENCES commits ON DELETE CASCADE,
    path TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (commit_id, path)
) WITHOUT ROWID;

-- What the suspects of findings change. See SuspectFiles.cpp.
CREATE TABLE commit_files (
    commit_id INTEGER PRIMARY KEY REFERENCES commits ON DELETE CASCADE,
    file_count INTEGER NOT NULL,
    paths BLOB NOT NULL
);

CREATE TABLE golden_history (
    benchmark TEXT NOT NULL,
    metric TEXT NOT NULL,
    machine TEXT NOT NULL,
    suite TEXT NOT NULL,
    source_index INTEGER NOT NULL,
    value REAL,                     -- NULL from where it was removed
    tolerance REAL,
    PRIMARY KEY (benchmark, metric, machine, suite, source_index)
) WITHOUT ROWID;

CREATE TABLE refs (
    name TEXT NOT NULL,
    is_tag INTEGER NOT NULL,
    commit_name TEXT NOT NULL,
    PRIMARY KEY (name, is_tag)
) WITHOUT ROWID;

CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    location TEXT NOT NULL,
    ref TEXT NOT NULL,
    mapping TEXT NOT NULL,          -- the flags that it was imported with
    home TEXT NOT NULL,             -- the project's folder at that time
    formats TEXT NOT NULL DEFAULT '',   -- a digest of the custom formats that it was read with
    cursor TEXT NOT NULL DEFAULT '',    -- a results commit that is stored, with all its ancestors
    is_followed INTEGER NOT NULL DEFAULT 0,
    last_sync INTEGER,
    error TEXT NOT NULL DEFAULT ''
);
CREATE TABLE source_flags (
    source_id INTEGER NOT NULL REFERENCES sources,
    flag TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (source_id, flag, value)
) WITHOUT ROWID;
CREATE TABLE source_warnings (
    source_id INTEGER NOT NULL REFERENCES sources,
    message TEXT NOT NULL,
    PRIMARY KEY (source_id, message)
) WITHOUT ROWID;
-- The files that were read, so that a sync passes over those that have not changed.
CREATE TABLE source_files (
    source_id INTEGER NOT NULL REFERENCES sources,
    path TEXT NOT NULL,
    stamp TEXT NOT NULL,
    PRIMARY KEY (source_id, path)
) WITHOUT ROWID;

-- The tags of runs and of results repeat, so each set of them is stored once.
CREATE TABLE tag_sets (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE);
CREATE TABLE tags (
    tag_set_id INTEGER NOT NULL REFERENCES tag_sets,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (tag_set_id, key)
) WITHOUT ROWID;

-- A series as a result described it. Files that disagree on a direction get a row each, so that
-- forgetting one of them takes its claim away too.
CREATE TABLE stated_series (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    benchmark TEXT NOT NULL,
    metric TEXT NOT NULL,
    machine TEXT NOT NULL,
    unit TEXT NOT NULL,
    better INTEGER NOT NULL,
    kind INTEGER NOT NULL,
    target TEXT NOT NULL,
    has_values INTEGER NOT NULL,
    carries_golden INTEGER NOT NULL,
    family BLOB NOT NULL,           -- with its parameters; empty where only the name tells them
    variant_kind INTEGER NOT NULL,
    variant TEXT NOT NULL,
    name_fit INTEGER NOT NULL,
    UNIQUE (benchmark, machine, metric, unit, better, kind, target, has_values, carries_golden,
            family, variant_kind, variant, name_fit)
);

-- The stated series of a run's results, in order. Most runs repeat the list of an earlier one.
CREATE TABLE series_lists (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest TEXT NOT NULL UNIQUE,
    members BLOB NOT NULL
);

CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,   -- a corrected run takes the id of the wrong one
    uid TEXT NOT NULL,              -- fixed at the first import
    fingerprint TEXT NOT NULL,
    commit_id INTEGER NOT NULL REFERENCES commits,
    is_placed_by_date INTEGER NOT NULL,
    machine TEXT NOT NULL,
    time INTEGER,
    stated_time INTEGER,            -- NULL where the time is only that of its file
    branch TEXT NOT NULL,
    pull_request INTEGER,
    commit_subject TEXT NOT NULL,   -- what its file says of the commit
    commit_author TEXT NOT NULL,
    commit_time INTEGER,
    tag_set_id INTEGER REFERENCES tag_sets,
    series_list_id INTEGER NOT NULL REFERENCES series_lists,
    may_grow INTEGER NOT NULL,
    is_addition INTEGER NOT NULL,   -- it holds only the rows that its file gained
    file TEXT NOT NULL,
    format TEXT NOT NULL,
    results_commit TEXT NOT NULL,
    file_stamp TEXT NOT NULL,       -- outside a results branch, this tells the file's versions apart
    source_id INTEGER REFERENCES sources,
    flags_digest INTEGER NOT NULL,  -- how the file was read
    format_digest INTEGER NOT NULL,
    is_former_reading INTEGER NOT NULL,     -- its fingerprint is of how the first release read it
    UNIQUE (fingerprint, commit_id)
);
CREATE INDEX runs_of_former_reading ON runs (file) WHERE is_former_reading;
CREATE INDEX runs_by_commit ON runs (commit_id, machine);
CREATE INDEX runs_placed_by_date ON runs (fingerprint) WHERE is_placed_by_date;
CREATE INDEX runs_by_source ON runs (source_id);
CREATE INDEX runs_by_series_list ON runs (series_list_id);
CREATE INDEX runs_by_file ON runs (file, commit_id, stated_time);
CREATE INDEX runs_by_version ON runs (file, results_commit, file_stamp);

-- Apart from the runs, so that going through those reads no samples. See facts/Packing.h.
CREATE TABLE run_results (
    run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    packed BLOB NOT NULL
);

CREATE TABLE job_baselines (
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    label TEXT NOT NULL,
    benchmark TEXT NOT NULL,
    metric TEXT NOT NULL,
    unit TEXT NOT NULL,
    better INTEGER NOT NULL,
    kind INTEGER NOT NULL,
    status INTEGER NOT NULL,
    samples BLOB NOT NULL,          -- little-endian doubles
    commit_name TEXT NOT NULL,
    tag_set_id INTEGER,             -- the tags of the baseline's run
    PRIMARY KEY (run_id, label, benchmark, metric, unit)
) WITHOUT ROWID;

-- A kernel that does not change is stored once, and so is a set. See facts/KernelRows.cpp.
CREATE TABLE kernels (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    symbol TEXT NOT NULL,
    target TEXT NOT NULL,
    occupancy_limit INTEGER NOT NULL,
    code_digest INTEGER NOT NULL,
    facts BLOB NOT NULL             -- doubles in the order of Fact, with NaN for the unknown
);
CREATE TABLE kernel_sets (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    origin INTEGER NOT NULL,
    file_size REAL,
    dispatch_count REAL,
    members BLOB NOT NULL           -- four doubles for each kernel: its id, calls, time and file
);
CREATE TABLE run_kernels (
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    benchmark TEXT NOT NULL,
    origin INTEGER NOT NULL,
    kernel_set_id INTEGER NOT NULL REFERENCES kernel_sets,
    PRIMARY KEY (run_id, benchmark, origin)
) WITHOUT ROWID;

-- Enough of each forgotten run to know it when its file is read again.
CREATE TABLE forgotten_runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    fingerprint TEXT NOT NULL,
    commit_name TEXT NOT NULL,      -- empty for a run that was placed by its date
    source_id INTEGER,
    run_id INTEGER,                 -- with commit_time, where its commit lay in history
    commit_time INTEGER,
    machine TEXT NOT NULL DEFAULT '',
    stated_time INTEGER,
    file TEXT NOT NULL DEFAULT '',
    results_commit TEXT NOT NULL DEFAULT '',
    file_stamp TEXT NOT NULL DEFAULT '',
    flags_digest INTEGER NOT NULL DEFAULT 0,
    format_digest INTEGER NOT NULL DEFAULT 0,
    values_digest INTEGER NOT NULL DEFAULT 0,
    result_digests BLOB NOT NULL DEFAULT x''    -- only where the file may grow
);
CREATE INDEX forgotten_runs_by_fingerprint ON forgotten_runs (fingerprint);
CREATE INDEX forgotten_runs_by_file ON forgotten_runs (file, substr(commit_name, 1, 6), stated_time);
CREATE INDEX forgotten_runs_by_version ON forgotten_runs (file, results_commit, file_stamp);

-- The fingerprints of the runs that a run has corrected, whose published copies stay out.
CREATE TABLE corrections (
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (run_id, fingerprint)
) WITHOUT ROWID;
CREATE INDEX corrections_by_fingerprint ON corrections (fingerprint);

-- The triage log. It names series and commits, never their rows, and is only ever added to.
CREATE TABLE decisions (
    uuid TEXT PRIMARY KEY,
    time INTEGER NOT NULL,
    author TEXT NOT NULL,
    action TEXT NOT NULL,
    direction INTEGER NOT NULL,
    owner TEXT NOT NULL,
    note TEXT NOT NULL,
    link TEXT NOT NULL,
    commit_name TEXT NOT NULL,
    undoes TEXT NOT NULL
) WITHOUT ROWID;
CREATE TABLE decision_subjects (
    uuid TEXT NOT NULL REFERENCES decisions,
    number INTEGER NOT NULL,
    benchmark TEXT NOT NULL,
    metric TEXT NOT NULL,
    machine TEXT NOT NULL,
    previous_commit TEXT NOT NULL,
    commit_name TEXT NOT NULL,
    before REAL NOT NULL,
    after REAL NOT NULL,
    PRIMARY KEY (uuid, number)
) WITHOUT ROWID;

-- Whatever changes a fact says here, in the same transaction, which series at which commit.
CREATE TABLE dirty (
    commit_id INTEGER NOT NULL,
    series_list_id INTEGER NOT NULL,
    PRIMARY KEY (commit_id, series_list_id)
) WITHOUT ROWID;
)sql";

// Only the code under derived/ writes these.
constexpr const char *derivedTables = R"sql(
-- A row for each commit that has runs.
CREATE TABLE places (
    commit_id INTEGER PRIMARY KEY,
    slot INTEGER NOT NULL UNIQUE,   -- where its points lie in the blocks
    position INTEGER,               -- on the main line: the order of trends
    subject TEXT NOT NULL,
    author TEXT NOT NULL,
    time INTEGER,
    first_run_time INTEGER,
    first_run_id INTEGER NOT NULL,
    branch TEXT NOT NULL,
    pull_request INTEGER
);

-- A row for each run that recorded a pin, or whose conditions differ from another's at its commit.
CREATE TABLE run_pins (
    run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    identity TEXT NOT NULL,         -- equal for runs whose samples may pool
    contradicts_commit INTEGER NOT NULL,
    is_dirty INTEGER NOT NULL
);

CREATE TABLE series (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    benchmark TEXT NOT NULL,
    metric TEXT NOT NULL,
    machine TEXT NOT NULL,
    unit TEXT NOT NULL,
    better INTEGER NOT NULL,
    stated_kind INTEGER NOT NULL,
    target TEXT NOT NULL,
    carries_golden INTEGER NOT NULL,
    family BLOB NOT NULL,
    variant_kind INTEGER NOT NULL,
    variant TEXT NOT NULL,
    name_fit INTEGER NOT NULL,
    is_stale INTEGER NOT NULL DEFAULT 1,    -- its points, findings and the next columns may lag
    varies INTEGER NOT NULL DEFAULT 0,      -- the samples of one of its points differ
    point_count INTEGER NOT NULL DEFAULT 0,
    noise REAL,
    latest_value REAL,
    latest_commit_id INTEGER,
    longest_gap INTEGER NOT NULL DEFAULT 0,
    UNIQUE (benchmark, metric, machine, unit)
);

-- The series that each stated series counts for, once aliases apply.
CREATE TABLE members (
    stated_series_id INTEGER PRIMARY KEY REFERENCES stated_series ON DELETE CASCADE,
    series_id INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
    is_joined INTEGER NOT NULL      -- its variant or a loose name gave it another name
);
CREATE INDEX members_by_series ON members (series_id);

-- The slots at which the points of the stale series are yet to be derived again.
CREATE TABLE stale_slots (slot INTEGER PRIMARY KEY);

-- See derived/PointBlocks.h.
CREATE TABLE point_blocks (
    series_id INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
    block INTEGER NOT NULL,
    offsets BLOB NOT NULL,
    medians BLOB NOT NULL,
    counts BLOB NOT NULL,
    ranges BLOB NOT NULL,
    UNIQUE (series_id, block)
);
CREATE INDEX point_blocks_by_block ON point_blocks (block, series_id);

CREATE TABLE findings (
    series_id INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
    commit_id INTEGER NOT NULL,
    previous_commit_id INTEGER NOT NULL,
    type INTEGER NOT NULL,
    before REAL NOT NULL,
    after REAL NOT NULL,
    noise REAL NOT NULL,
    is_provisional INTEGER NOT NULL,
    is_settled INTEGER NOT NULL,    -- it lies before the checkpoint
    PRIMARY KEY (series_id, commit_id)
) WITHOUT ROWID;

CREATE TABLE checkpoints (
    series_id INTEGER PRIMARY KEY REFERENCES series ON DELETE CASCADE,
    kind INTEGER NOT NULL,
    window_commit_id INTEGER NOT NULL,
    overlap INTEGER NOT NULL,
    last_read_commit_id INTEGER NOT NULL
);

-- What one step of a double's mantissa is worth, for each exponent. Only the view reads it.
CREATE TABLE scales (exponent INTEGER PRIMARY KEY, step REAL NOT NULL);
)sql";

/// The view must work in a plain `sqlite3`, which cannot cast bytes to a number. So it finds each
/// byte in a list of all 256, and builds the double from its sign, exponent and mantissa, which is
/// exact. The order of the joins keeps a query for one benchmark from decoding the others.
std::string pointsView()
{
    std::string allBytes;
    for (int byte = 0; byte < 256; ++byte)
        allBytes += fmt::format("{:02x}", byte);
    const auto byteOf = [&](std::string_view column, int width, int byte) {
        return fmt::format("(instr(x'{}', substr({}, {} * i - {}, 1)) - 1)", allBytes, column,
                           width, width - 1 - byte);
    };
    const auto numberOf = [&](std::string_view column, int width, int bytes) {
        std::string sum = byteOf(column, width, 0);
        for (int byte = 1; byte < bytes; ++byte)
            sum += fmt::format(" + ({} << {})", byteOf(column, width, byte), 8 * byte);
        return sum;
    };
    return fmt::format(R"sql(
CREATE VIEW points AS
SELECT benchmark, metric, machine, unit, commit_name, subject, position IS NOT NULL AS on_main,
       position, CASE tally & 3 WHEN 0 THEN 'ok' WHEN 1 THEN 'failed' ELSE 'skipped' END AS status,
       CAST(CASE tally & 3 WHEN 0 THEN (
           SELECT (low + (exponent > 0) * (1 << 52) + ((seventh & 15) << 48)) * step
                  * (1 - 2 * (eighth >> 7))
           FROM scales WHERE exponent = ((eighth & 127) << 4) + (seventh >> 4)) END AS REAL) AS value,
       CAST(tally >> 2 AS INTEGER) AS samples
FROM (SELECT *, CASE length(counts) WHEN 0 THEN 4 ELSE {1} END AS tally,
             {2} AS low, {3} AS seventh, {4} AS eighth
      FROM (SELECT benchmark, metric, machine, unit, name AS commit_name, places.subject, position,
                   medians, counts, instr(offsets, CAST(char(slot % {0} + 1) AS BLOB)) AS i
            FROM series CROSS JOIN point_blocks ON series_id = series.id
            CROSS JOIN places ON slot BETWEEN block * {0} AND block * {0} + {0} - 1
            JOIN commits ON commits.id = commit_id)
      WHERE i > 0))sql",
                       slotsInBlock, numberOf("counts", 4, 4), numberOf("medians", 8, 6),
                       byteOf("medians", 8, 6), byteOf("medians", 8, 7));
}

} // namespace

bool isBlank(Database &database)
{
    return !database.value<bool>("SELECT 1 FROM sqlite_master");
}

void createSchema(Database &database)
{
    Transaction transaction(database);
    if (!isBlank(database))
        return;
    database.executeScript(factTables);
    database.executeScript(derivedTables);
    database.executeScript(pointsView().c_str());
    for (int exponent = 0; exponent < 2047; ++exponent)
        database.execute("INSERT INTO scales VALUES (?, ?)", exponent,
                         std::ldexp(1.0, std::max(exponent, 1) - 1075));
    database.executeScript(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                       applicationId, storeFormat)
                               .c_str());
    transaction.commit();
}

int checkedFormatOf(Database &database)
{
    const std::string file = database.file().string();
    if (database.value<int>("PRAGMA application_id") != applicationId)
        throw InputError(file + ": this is not a benchtrail database. Name another with --db.");
    const int format = database.value<int>("PRAGMA user_version").value_or(0);
    if (format < 1 || format > storeFormat) {
        throw InputError(fmt::format("{}: this database has format {}, and this release reads "
                                     "format {}. Upgrade benchtrail.",
                                     file, format, storeFormat));
    }
    return format;
}

} // namespace benchtrail
