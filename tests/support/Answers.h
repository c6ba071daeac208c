#pragma once

#include "tests/support/Sandbox.h"

namespace benchtrail::test {

inline constexpr const char *databaseFile = ".benchtrail/results.db";

/// Runs one statement as a plain `sqlite3` would, and returns a line for each row. Throws if it
/// fails.
std::string runSql(const std::filesystem::path &database, const std::string &sql);

/// What `export` and `series --json` print. The samples of a point are sorted, since they come in
/// the order of import.
std::string storedAnswers(const Sandbox &sandbox, const std::string &database = databaseFile);

/// Runs `command` on a new database with the sandbox's config, and returns its storedAnswers().
std::string freshAnswers(const Sandbox &sandbox, std::vector<std::string> command);

/// A plain CSV with the commits `v1` to `v24`, a day apart: about 100 ms, then 150 ms from `v13`.
std::string csvWithStep(const std::string &benchmark);

} // namespace benchtrail::test
