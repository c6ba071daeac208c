#include "model/store/Schema.h"

#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/store/Migration.h"

#include <array>
#include <fmt/format.h>

namespace benchtrail {
namespace fs = std::filesystem;
namespace {

constexpr int applicationId = 0x4254524C; // "BTRL"

// Times are Unix milliseconds. Enumerations are stored as the numbers that their headers give.
constexpr const char *schema = R"sql(
CREATE TABLE settings (key TEXT PRIMARY KEY, value) WITHOUT ROWID;

CREATE TABLE commits (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    shortest_name TEXT,             -- the shortest form that was joined to it
    subject TEXT NOT NULL DEFAULT '',
    author TEXT NOT NULL DEFAULT '',
    time INTEGER,
    source_index INTEGER,           -- its place on the source's first-parent chain
    fork_index INTEGER,             -- off that chain: the source_index of its merge base
    position INTEGER                -- for measured commits on the main line: the order of trends
);
CREATE INDEX commits_by_source_index ON commits (source_index) WHERE source_index IS NOT NULL;
CREATE INDEX commits_with_short_names ON commits (name)
    WHERE length(name) < 40 OR shortest_name IS NOT NULL;
CREATE INDEX commits_by_position ON commits (position) WHERE position IS NOT NULL;

-- What the source holds at a pinned path; empty where it has nothing there.
CREATE TABLE commit_pins (
    commit_id INTEGER NOT NULL REFERENCES commits ON DELETE CASCADE,
    path TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (commit_id, path)
) WITHOUT ROWID;

CREATE TABLE golden_history (
    benchmark TEXT NOT NULL,
    metric TEXT NOT NULL,
    machine TEXT NOT NULL,
    source_index INTEGER NOT NULL,
    value REAL,                     -- NULL from where it was removed
    tolerance REAL,
    PRIMARY KEY (benchmark, metric, machine, source_index)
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
    cursor TEXT NOT NULL DEFAULT '',-- a results commit that is stored, with all its ancestors
    is_followed INTEGER NOT NULL DEFAULT 0,
    last_sync INTEGER,
    error TEXT NOT NULL DEFAULT '',
    UNIQUE (location, ref, mapping)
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

CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    uid TEXT NOT NULL,              -- fixed at the first import
    fingerprint TEXT NOT NULL,
    commit_id INTEGER NOT NULL REFERENCES commits,
    is_placed_by_date INTEGER NOT NULL,
    machine TEXT NOT NULL,
    time INTEGER,
    stated_time INTEGER,            -- NULL where the time is only that of its file
    branch TEXT NOT NULL,
    pull_request INTEGER,
    file TEXT NOT NULL,
    format TEXT NOT NULL,
    results_commit TEXT NOT NULL,
    source_id INTEGER REFERENCES sources,
    pins TEXT,                      -- equal for runs whose samples may pool; NULL until checked
    contradicts_pin INTEGER NOT NULL DEFAULT 0,
    UNIQUE (fingerprint, commit_id)
);
CREATE INDEX runs_by_commit ON runs (commit_id, machine);
CREATE INDEX runs_by_source ON runs (source_id);
CREATE INDEX runs_with_unchecked_pins ON runs (commit_id) WHERE pins IS NULL;

-- A sync does not bring these back. The commit is NULL for a run that was placed by its date.
CREATE TABLE forgotten_runs (fingerprint TEXT NOT NULL, commit_id INTEGER, source_id INTEGER);
CREATE INDEX forgotten_runs_by_fingerprint ON forgotten_runs (fingerprint);

CREATE TABLE run_tags (
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (run_id, key)
) WITHOUT ROWID;

-- The tags of a result repeat from run to run, so each set of them is stored once.
CREATE TABLE tag_sets (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE);
CREATE TABLE result_tags (
    tag_set_id INTEGER NOT NULL REFERENCES tag_sets,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (tag_set_id, key)
) WITHOUT ROWID;

CREATE TABLE series (
    id INTEGER PRIMARY KEY,
    benchmark TEXT NOT NULL,
    metric TEXT NOT NULL,
    machine TEXT NOT NULL,
    unit TEXT NOT NULL,
    better INTEGER NOT NULL,
    kind INTEGER NOT NULL,
    target TEXT NOT NULL,
    alias_of INTEGER REFERENCES series,     -- that one caches the points of both
    point_count INTEGER NOT NULL DEFAULT 0,
    noise REAL,
    smallest_change REAL,
    carries_golden INTEGER NOT NULL DEFAULT 0,
    latest_value REAL,
    latest_commit_id INTEGER,
    longest_gap INTEGER NOT NULL DEFAULT 0,
    is_stale INTEGER NOT NULL DEFAULT 1,    -- its findings lag behind its points
    UNIQUE (benchmark, metric, machine, unit)
);
CREATE INDEX series_by_alias ON series (alias_of) WHERE alias_of IS NOT NULL;

CREATE TABLE job_baselines (
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    label TEXT NOT NULL,
    benchmark TEXT NOT NULL,
    metric TEXT NOT NULL,
    unit TEXT NOT NULL,
    better INTEGER NOT NULL,
    kind INTEGER NOT NULL,
    status INTEGER NOT NULL,
    samples BLOB NOT NULL,
    commit_name TEXT NOT NULL,
    tag_set_id INTEGER,             -- the tags of the baseline's run
    PRIMARY KEY (run_id, label, benchmark, metric, unit)
) WITHOUT ROWID;

-- The two large tables have no foreign keys and no second index: either would halve their speed.
CREATE TABLE results (
    series_id INTEGER NOT NULL,
    commit_id INTEGER NOT NULL,
    run_id INTEGER NOT NULL,
    status INTEGER NOT NULL,
    samples BLOB NOT NULL,          -- little-endian doubles
    tag_set_id INTEGER,
    failure_count INTEGER NOT NULL,
    has_retries INTEGER NOT NULL,   -- then the next three describe the last
    retry_value REAL,
    golden REAL,
    golden_tolerance REAL,
    PRIMARY KEY (series_id, commit_id, run_id)
) WITHOUT ROWID;

CREATE TABLE cached_points (
    series_id INTEGER NOT NULL,
    commit_id INTEGER NOT NULL,
    status INTEGER NOT NULL,
    value REAL,
    minimum REAL,                   -- these two are NULL where they equal the value
    maximum REAL,
    sample_count INTEGER NOT NULL,
    PRIMARY KEY (series_id, commit_id)
) WITHOUT ROWID;

CREATE TABLE cached_findings (
    series_id INTEGER NOT NULL REFERENCES series,
    commit_id INTEGER NOT NULL,
    previous_commit_id INTEGER NOT NULL,
    type INTEGER NOT NULL,
    before REAL NOT NULL,
    after REAL NOT NULL,
    is_provisional INTEGER NOT NULL,
    is_settled INTEGER NOT NULL,    -- it lies before the checkpoint
    PRIMARY KEY (series_id, commit_id)
) WITHOUT ROWID;

CREATE TABLE checkpoints (
    series_id INTEGER PRIMARY KEY REFERENCES series,
    window_commit_id INTEGER NOT NULL,
    overlap INTEGER NOT NULL,
    last_read_commit_id INTEGER NOT NULL
);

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

-- Commits that gained results since the findings were last complete.
CREATE TABLE stale_commits (commit_id INTEGER PRIMARY KEY);

CREATE VIEW points AS
SELECT s.benchmark, s.metric, s.machine, s.unit, c.name AS commit_name, c.subject,
       c.position IS NOT NULL AS on_main, c.position,
       CASE p.status WHEN 0 THEN 'ok' WHEN 1 THEN 'failed' ELSE 'skipped' END AS status,
       p.value, p.sample_count AS samples
FROM cached_points p JOIN series s ON s.id = p.series_id JOIN commits c ON c.id = p.commit_id;
)sql";

// A change of the schema after a release adds its step here, and raises schemaVersion.
constexpr std::array<const char *, schemaVersion - 1> migrations = {};

void createFolderOf(const fs::path &file)
{
    const fs::path folder = fs::absolute(file).parent_path();
    std::error_code error;
    const bool isNew = fs::create_directories(folder, error);
    if (error)
        throw MachineError(
            fmt::format("{}: cannot be created: {}", folder.string(), error.message()));
    if (isNew && folder.filename() == ".benchtrail")
        writeFile(folder / ".gitignore", "*\n");
}

bool isBlank(Database &database)
{
    return database.value<int>("SELECT count(*) FROM sqlite_master") == 0;
}

void createSchema(Database &database)
{
    Transaction transaction(database);
    if (!isBlank(database)) // another process was first
        return;
    database.executeScript(schema);
    database.executeScript(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                       applicationId, schemaVersion)
                               .c_str());
    transaction.commit();
}

} // namespace

Database openDatabase(const fs::path &file, Database::IfMissing ifMissing)
{
    if (ifMissing == Database::IfMissing::Create) {
        createFolderOf(file);
    } else if (!fs::exists(file)) {
        throw InputError(fmt::format("{}: there is no database yet. Run `benchtrail import PATH` "
                                     "first, or name one with --db.",
                                     file.string()));
    }
    Database database(file, ifMissing);
    if (isBlank(database))
        createSchema(database);
    if (database.value<int>("PRAGMA application_id") != applicationId) {
        throw InputError(fmt::format(
            "{}: this is not a benchtrail database. Name another with --db.", file.string()));
    }
    const int version = formatOf(database);
    if (version < 1 || version > schemaVersion) {
        throw InputError(fmt::format("{}: this database has format {}, and this release reads "
                                     "format {}. Upgrade benchtrail.",
                                     file.string(), version, schemaVersion));
    }
    if (version < schemaVersion)
        migrate(database, migrations);
    return database;
}

} // namespace benchtrail
