#pragma once

#include "tests/support/Sandbox.h"

#include <bitset>

namespace benchtrail::test {

struct LedgerRow
{
    std::string benchmark;
    std::string metric;
    /// Empty if it failed.
    std::optional<double> value;
    std::string unit;
    std::string better;
};

struct LedgerRun
{
    std::string commit;
    std::int64_t commitTime = 0;
    /// 0 for none.
    std::size_t pullRequest = 0;
    std::string machine;
    /// No two runs have the same, so that the order of commits never falls back on that of files.
    std::int64_t time = 0;
    std::vector<LedgerRow> rows;
    /// False once its file was overwritten without it.
    bool isInFile = true;
    bool isForgotten = false;
};

/// How a file reaches the database.
enum class Route {
    Typed,  ///< `import FILE`
    Pinned, ///< `import FILE --tag llvm=…`, once
    Folder, ///< in a folder that the config names
    Branch, ///< on a branch that the config names
    Custom, ///< in a folder whose format and path pattern come and go
};

struct LedgerFile
{
    Route route = Route::Typed;
    /// Its extension decides the format: a plain CSV, a data.js, or the custom JSON of one run.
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
    /// Empty while there is no custom format.
    std::string customUnit;
    bool hasPathPattern = false;

    std::string text(bool namesBranch) const;
};

/// What a project was given and has not forgotten, kept without the product's help.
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
