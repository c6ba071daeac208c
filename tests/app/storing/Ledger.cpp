#include "tests/app/storing/Ledger.h"

#include "model/base/Text.h"

#include <fmt/format.h>

#include <array>

namespace benchtrail::test {
namespace {

constexpr std::array aliasLines = {"old = 'unet'\n", "clip = 'text'\n", "npu = 'text'\n"};
constexpr std::array ruleLines = {"relative = '20%'\n",
                                  "benchmark = 'unet'\nabsolute = '35 ms'\n",
                                  "metric = 'dispatches'\nkind = 'noisy'\n",
                                  "metric = 'score'\nbetter = 'higher'\n",
                                  "machine = 'mi*'\nmute = true\n",
                                  "benchmark = 'text'\nbetter = 'none'\n"};

std::string csvRowsOf(const LedgerRun &run)
{
    std::string rows;
    for (const LedgerRow &row : run.rows)
        rows +=
            fmt::format("{},{},{},{},{},{},{},{},{},{}\n", run.commit, run.time,
                        run.pullRequest > 0 ? std::to_string(run.pullRequest) : "", run.machine,
                        row.benchmark, row.metric, row.value ? fmt::format("{}", *row.value) : "",
                        row.unit, row.better, row.value ? "ok" : "failed");
    return rows;
}

/// Returns the run's measured times as the `benches` of a data.js entry. Other rows are left out.
std::string benchesOf(const LedgerRun &run)
{
    std::vector<std::string> benches;
    for (const LedgerRow &row : run.rows) {
        if (row.unit == "ms" && row.value)
            benches.push_back(fmt::format(R"({{"name": "{}", "value": {}, "unit": "ms"}})",
                                          row.benchmark, *row.value));
    }
    return joined(benches, ", ");
}

std::string dataJsEntryOf(const LedgerRun &run)
{
    return fmt::format(
        R"({{"commit": {{"id": "{0}", "message": "Make {0}", "timestamp": {1}, "url": "{2}"}},)"
        R"( "date": {3}000, "tool": "customSmallerIsBetter", "benches": [{4}]}})",
        run.commit, run.commitTime,
        run.pullRequest > 0 ? fmt::format("/pull/{}/commits", run.pullRequest) : "", run.time,
        benchesOf(run));
}

} // namespace

std::string LedgerFile::text() const
{
    if (route == Route::Custom)
        return fmt::format(
            R"({{"built": "{}", "at": {}, "rows": [{{"name": "npu", "took": {}}}]}})",
            runs[0].commit, runs[0].time, *runs[0].rows[0].value);
    const bool isCsv = path.ends_with(".csv");
    std::vector<std::string> parts;
    for (const LedgerRun &run : runs) {
        if (run.isInFile)
            parts.push_back(isCsv ? csvRowsOf(run) : dataJsEntryOf(run));
    }
    if (isCsv)
        return "commit,date,pr,machine,benchmark,metric,value,unit,better,status\n"
               + joined(parts, "");
    return R"(window.BENCHMARK_DATA = {"entries": {"suite": [)" + joined(parts, ",\n") + "]}}";
}

std::vector<std::string> LedgerFile::importCommand() const
{
    if (route == Route::Pinned)
        return {"import", path, "--tag", "llvm=" + pin};
    return {"import", path};
}

std::string LedgerConfig::text(bool namesBranch) const
{
    std::string toml = source.empty() ? "" : fmt::format("source = '{}'\n", source.string());
    toml += "[aliases]\n";
    for (std::size_t i = 0; i < aliases.size(); ++i)
        toml += aliases[i] ? aliasLines.at(i) : "";
    for (std::size_t i = 0; i < rules.size(); ++i)
        toml += rules[i] ? std::string("[[rules]]\n") + ruleLines.at(i) : "";
    if (hasPins)
        toml += "[pins]\nllvm = 'llvm.txt'\n";
    if (!customUnit.empty())
        toml +=
            fmt::format("[[formats]]\nname = 'ours'\nresults = 'rows'\ncommit = '{{built}}'\n"
                        "date = '{{at}}'\nbenchmark = '{{name}}'\nvalue = 'took'\nunit = '{}'\n",
                        customUnit);
    toml += fmt::format("[[results]]\npath = '{}'\n", Ledger::folder);
    if (namesBranch)
        toml += fmt::format("[[results]]\npath = '{}'\nref = '{}'\n", Ledger::repository,
                            Ledger::branch);
    return toml
           + fmt::format("[[results]]\npath = '{}'\n{}", Ledger::customFolder,
                         hasPathPattern ? "path_pattern = '{machine}/*.json'\n" : "");
}

bool Ledger::isStored(const LedgerFile &file, const LedgerRun &run) const
{
    return !run.isForgotten && (file.route != Route::Custom || !config.customUnit.empty());
}

std::string Ledger::machineOf(const LedgerFile &file, const LedgerRun &run) const
{
    return file.route == Route::Custom && !config.hasPathPattern ? "default" : run.machine;
}

void Ledger::importAfresh(const Sandbox &sandbox) const
{
    sandbox.write("benchtrail.toml", config.text(false));
    std::filesystem::create_directory(folder);
    std::filesystem::create_directory(customFolder);
    // When a commit has runs with different pins, the one imported last counts. Files with a pin
    // are therefore imported one by one, in their original order.
    std::vector<std::vector<std::string>> commands = {{"sync", "--no-fetch"}};
    for (LedgerFile file : files) {
        std::erase_if(file.runs, [](const LedgerRun &run) { return run.isForgotten; });
        for (LedgerRun &run : file.runs)
            run.isInFile = true;
        if (file.runs.empty())
            continue;
        if (file.route == Route::Pinned)
            commands.push_back(file.importCommand());
        else if (file.route != Route::Custom)
            file.path = fmt::format("{}/{}", folder, file.path);
        sandbox.write(file.path, file.text());
    }
    for (const std::vector<std::string> &command : commands)
        sandbox.json(command);
}

} // namespace benchtrail::test
