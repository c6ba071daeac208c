// What nccl-tests and rccl-tests print: a line for each size, timed out of place and in place.

#include "importers/Format.h"
#include "importers/tables/Records.h"
#include "importers/tables/TableReader.h"
#include "model/base/Pattern.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

namespace benchtrail {
namespace {

bool isHeader(std::string_view line)
{
    return trimmed(line).starts_with('#') && contains(line, "algbw") && contains(line, "busbw");
}

bool recognises(const ResultFile &file)
{
    return file.mayBeLog() && contains(file.text, "busbw")
           && std::ranges::any_of(linesOf(file), isHeader);
}

class LogReader
{
public:
    explicit LogReader(const ResultFile &file) : records(file)
    {
        static const Pattern intruder(R"(^(.*?)[A-Za-z][\w.-]*:\d+:\d+ \[\d+\] [NR]CCL )");
        std::string interrupted;
        for (const std::string_view line : linesOf(file)) {
            // With NCCL_DEBUG, the library prints into the middle of rows.
            if (const Pattern::Groups found =
                    contains(line, "CCL ") ? intruder.find(line) : Pattern::Groups();
                !found.empty())
                interrupted += found[1];
            else if (trimmed(line).starts_with('#'))
                readComment(line);
            else
                readRow(std::exchange(interrupted, {}).append(line), file.offsetOf(line));
        }
    }

    Records records;
    std::string gpu;

private:
    void readComment(std::string_view line)
    {
        static const Pattern rank(R"(^\s*#\s+Rank\s+(\d+) .*\[[^\]]*\]\s*(.*?)\s*$)");
        static const Pattern start(R"(Collective test starting: (\w+?)(?:_perf)?\s*$)");
        if (isHeader(line)) {
            m_titles = tokensOf(line.substr(line.find('#') + 1));
        } else if (const Pattern::Groups device = rank.find(line); !device.empty()) {
            m_rankCount = device[1] == "0" ? 1 : m_rankCount + 1;
            gpu = device[2];
        } else if (const Pattern::Groups test = start.find(line); !test.empty()) {
            m_collective = test[1];
        }
    }

    void readRow(const std::string &line, std::size_t offset)
    {
        const std::vector<std::string_view> cells = tokensOf(line);
        const auto isTime = [](std::string_view title) {
            return title == "time" || title == "cputime";
        };
        const auto keyCount =
            static_cast<std::size_t>(std::ranges::find_if(m_titles, isTime) - m_titles.begin());
        if (keyCount < 2 || cells.size() < keyCount || !std::ranges::all_of(cells[0], isDigit)
            || !std::ranges::all_of(cells[1], isDigit))
            return;
        const bool hasBoth = std::ranges::count_if(m_titles, isTime) > 1;
        for (std::size_t column = keyCount; column < m_titles.size(); ++column) {
            if (isTime(m_titles[column])) {
                begin(std::span(cells).first(keyCount), offset);
                if (hasBoth)
                    records.set("placement", column == keyCount ? "out-of-place" : "in-place");
            }
            // A test that fails leaves its row unfinished.
            const std::string_view title = isTime(m_titles[column]) ? "time" : m_titles[column];
            const bool isNumber = title == "time" || title.ends_with("bw");
            if (isNumber && (column >= cells.size() || !parseNumber(cells[column])))
                records.set("status", "failed");
            else if (column < cells.size() && (isNumber || title == "#wrong"))
                records.set(title, cells[column]);
        }
    }

    void begin(std::span<const std::string_view> keyCells, std::size_t offset)
    {
        records.begin(offset);
        if (!m_collective.empty())
            records.set("collective", m_collective);
        records.set("ranks", m_rankCount > 0 ? std::to_string(m_rankCount) : "");
        for (std::size_t column = 0; column < keyCells.size(); ++column)
            records.set(m_titles[column], keyCells[column]);
        for (const char *title : {"time", "algbw", "busbw"})
            records.set(title, "");
    }

    std::vector<std::string_view> m_titles;
    std::string m_collective;
    std::size_t m_rankCount = 0;
};

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    using namespace uses;
    LogReader log(file);
    if (log.records.empty())
        file.fail(file.text.size(),
                  "there is no row below a header with algbw and busbw; did the run crash?");
    InputTable table = log.records.take();
    TableLayout layout = declaredLayout(table, {{"collective", Use::Name},
                                                {"ranks", parameter()},
                                                {"type", parameter()},
                                                {"redop", parameter()},
                                                {"root", parameter()},
                                                {"placement", parameter()},
                                                {"size", parameter()},
                                                {"count", Use::Unused},
                                                {"time", result(metrics::latency, "us")},
                                                {"algbw", result(metrics::bandwidth, "GB/s")},
                                                {"busbw", result("bus_bandwidth", "GB/s")},
                                                {"#wrong", Use::Unused},
                                                {"status", Use::Status}});
    layout.run.isNamedByFile = true;
    layout.run.machine = layout.run.tags[tags::gpu] = log.gpu;
    const Column wrong = table.column({"wrong"});
    layout.adjust = [wrong](const TableRow &row, RowReading &reading) {
        if (parseNumber(row.text(wrong)) > 0)
            reading.fail(fmt::format("{} of its values were wrong", row.text(wrong)));
        // Older versions have no such column, and only some collectives have a root.
        for (auto &[stated, spelling] : reading.parameters) {
            if (stated.key == "root" && stated.value == "-1")
                spelling = Spelling::Hidden;
        }
    };
    return readTable(file, table, std::move(layout), warnings);
}

} // namespace

extern const Format ncclTestsFormat = {"nccl-tests", recognises, read, FormatKind::Table};

} // namespace benchtrail
