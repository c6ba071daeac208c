#pragma once

#include "tests/support/Sandbox.h"

#include <bitset>

namespace benchtrail::test {

struct LedgerRow
{
    std::string benchmark;
    std::string metric;
    /// Empty if the benchmark failed.
    std::optional<double> value;
    std::string unit;
    std::string better;
};

struct LedgerRun
{
    std::string commit;
    std::int64_t commitTime = 0;
    /// The pull request's number, or 0 if the run belongs to none.
    std::size_t pullRequest = 0;
    std::string machine;
    /// When the run was measured. No two runs have the same time, so the order of commits never
    /// depends on the order of files.
    std::int64_t time = 0;
    std::vector<LedgerRow> rows;
    /// False once the run's file has been overwritten by a version that lacks the run.
    bool isInFile = true;
    bool isForgotten = false;
};

/// How a file reaches the database.
enum class Route {
    Typed,  ///< `import FILE`
    Pinned, ///< `import FILE --tag llvm=…`, once
    Folder, ///< in a folder that the config names
    Branch, ///< on a branch that the config names
    Custom, ///< in a folder whose format and path pattern change during the test
};

struct LedgerFile
{
    Route route = Route::Typed;
    /// The extension decides the format: a plain CSV, a data.js, or the custom JSON of one run.
    std::string path;
    std::string pin;
    std::vector<LedgerRun> runs;

    std::string text() const;
    std::vector<std::string> importCommand() const;
};

struct LedgerConfig
{
    std::filesystem::path source;
    std::bitset<3> aliases;
    std::bitset<6> rules;
    bool hasPins = false;
    /// The unit that the custom format states. Empty while the config has no custom format.
    std::string customUnit;
    bool hasPathPattern = false;

    /// Returns benchtrail.toml. With `namesBranch`, it also lists the results branch as a source.
    std::string text(bool namesBranch) const;
};

/// The test's own record of every run that a project was given, and of which ones it forgot. It is
/// kept without benchtrail's code, so that it can serve as the reference.
struct Ledger
{
    static constexpr const char *folder = "followed";
    static constexpr const char *customFolder = "custom";
    static constexpr const char *repository = "results.git";
    static constexpr const char *branch = "data";

    LedgerConfig config;
    std::vector<LedgerFile> files;

    bool isStored(const LedgerFile &file, const LedgerRun &run) const;
    std::string machineOf(const LedgerFile &file, const LedgerRun &run) const;
    /// Writes the config and the runs that remain into an empty sandbox, and imports them.
    void importAfresh(const Sandbox &sandbox) const;
};

} // namespace benchtrail::test
