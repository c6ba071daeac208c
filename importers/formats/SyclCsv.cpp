// The CSV of Intel's compute-benchmarks, whose rows have one cell more than its header: the unit.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "importers/tables/EmptyValues.h"
#include "model/base/Pattern.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

namespace benchtrail {
namespace {

std::optional<Status> statusOfWord(std::string_view cell)
{
    if (cell.empty()
        || !std::ranges::all_of(cell.substr(0, 4), [](char c) { return c == '_' || isLetter(c); })
        || parseNumber(cell))
        return std::nullopt;
    const std::string word = lowerCase(cell);
    const bool wasNotRun = word.starts_with("no") || word == "skipped" || word == "filtered_out";
    return wasNotRun ? Status::Skipped : Status::Failed;
}

/// Reads the time, the machine and the suite from the path
/// BACKEND-DEVICE/RUNNER/SUITE/SUITE-STAMP.csv. Older paths lack the first folders.
void readPath(const ResultFile &file, Run &run)
{
    static const Pattern stamp(R"((\d{8}_\d{6})\.\w+$)");
    static const Pattern full(R"((\w+-(?:gpu|cpu|fpga|acc)/[^/]+)/([^/]+)/\2-[^/]+$)");
    static const Pattern early(R"(([^/]+)/([^/]+)/\2-[^/]+$)");
    if (const Pattern::Groups found = stamp.find(file.path); !found.empty())
        run.time = parseTime(found[1]);
    Pattern::Groups folders = full.find(file.name);
    if (folders.empty())
        folders = early.find(file.path);
    if (!folders.empty()) {
        run.machine = folders[1];
        run.tags["suite"] = folders[2];
    }
}

class RowReader
{
public:
    explicit RowReader(const InputTable &table)
        : m_name(table.column({"testcase"})), m_median(table.column({"median"})),
          m_type(table.column({"type"})),
          m_label(table.column({"label"}).value_or(m_type.value() + 1))
    {
    }

    void add(const TableRow &row)
    {
        std::string name(row.text(m_name));
        const std::string test = name.substr(0, name.find('('));
        if (const std::optional<Status> status = statusOfWord(row.text(m_median))) {
            // A row with a status has no unit, so use that of the test's other cases.
            results.add(name, "", m_unitOfTest[test], *status).tags[tags::message] =
                row.text(m_median);
            return;
        }
        const std::string_view labelled = row.text(m_label);
        const std::size_t bracket = labelled.rfind('[');
        if (bracket == std::string_view::npos || !labelled.ends_with(']'))
            row.fail("this row does not end in a unit such as [us]");
        const std::string_view label = trimmed(labelled.substr(0, bracket));
        const Unit unit = m_unitOfTest[test] =
            parseUnit(labelled.substr(bracket + 1, labelled.size() - bracket - 2));
        const std::string metric = label.empty() || label == "bw" || label == "time"
                                       ? metricOfUnit(unit.base)
                                       : std::string(label);
        // The CPU's and the GPU's timings of one case are separate series, and must not be pooled.
        if (m_typeOfSeries.try_emplace(name + metric, row.text(m_type)).first->second
            != row.text(m_type))
            name += fmt::format(" {}", row.text(m_type));
        Result &result = results.add(name, metric, unit, row.value(m_median));
        result.kind = Kind::Noisy;
        result.tags["timer"] = row.text(m_type);
        suggestBetter(result,
                      unit.base == "clk" || unit.base == "uJ" ? Better::Lower : Better::None);
    }

    ResultList results;

private:
    Column m_name;
    Column m_median;
    Column m_type;
    Column m_label;
    std::map<std::string, Unit> m_unitOfTest;
    std::map<std::string, std::string> m_typeOfSeries;
};

bool recognises(const ResultFile &file)
{
    return file.findHeader({"testcase", "median"}) != nullptr;
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    InputTable table = file.requireTable({"testcase", "median"});
    const Column type = table.column({"type"});
    if (!type) // a file of rolling medians, which is not a run
        return {};
    RowReader reader(table);
    const Column median = table.column({"median"});
    EmptyValues empty;
    table.forEachRow({.numbers = {table.column({"mean"}), median, table.column({"stddev"})},
                      .required = {type},
                      .extraCells = *type + 1 == table.header().size() ? 1U : 0U,
                      .identity = {table.column({"testcase"})}},
                     [&](const TableRow &row) {
                         if (!empty.leavesOut(row, row.text(median).empty()))
                             reader.add(row);
                     });
    empty.report(file, warnings);
    Run run;
    readPath(file, run);
    return runOf(reader.results, std::move(run));
}

} // namespace

extern const Format syclCsvFormat = {"sycl-csv", recognises, read};

} // namespace benchtrail
