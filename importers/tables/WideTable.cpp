#include "importers/tables/WideTable.h"

#include "importers/ResultList.h"
#include "importers/tables/ColumnContents.h"
#include "importers/tables/ColumnTitles.h"
#include "model/base/Text.h"

#include <algorithm>
#include <array>
#include <limits>
#include <set>
#include <span>

namespace benchtrail {
namespace {

/// These titles are parameters even in a history, where every other numeric column is a benchmark.
const ColumnKeys historyParameterKeys = {"batch", "batchsize", "threads", "m", "n", "k", "seed"};
const ColumnKeys successKeys = {"ok", "passed", "success", "correct", "valid", "verified"};

/// Guesses the use of each column from its title and from the first `rowCount` rows.
class LayoutGuess
{
public:
    LayoutGuess(const InputTable &table, const ColumnSettings &settings, std::size_t rowCount)
        : m_table(table), m_header(table.header()), m_settings(settings),
          m_contents(contentsOf(table, rowCount))
    {
        layout.hasRunForEachDate = true;
        layout.columns.resize(m_header.size());
        std::vector<std::size_t> rest;
        for (std::size_t column = 0; column < m_header.size(); ++column) {
            if (const std::optional<ColumnUse> use = fixedUseOf(column, rowCount))
                layout.columns[column] = *use;
            else
                rest.push_back(column);
        }
        shape = layout.find(Use::Name)                               ? WideShape::Named
                : layout.find(Use::Commit) || layout.find(Use::Date) ? WideShape::History
                                                                     : WideShape::Sweep;
        layout.hasColumnForEachBenchmark = shape == WideShape::History;
        layout.run.isNamedByFile = shape == WideShape::Sweep;
        for (const std::size_t column : rest)
            layout.columns[column] =
                shape == WideShape::History ? useInHistory(column) : useOf(column);
        if (shape == WideShape::Sweep && hasLines(rest)) {
            shape = WideShape::Lines;
            takeLines(rest);
        }
        if (shape != WideShape::History)
            leaveTailsUnjudged();
        settleOnlyResult();
        applySettings(settings, m_header, layout);
        if (!hasResults())
            shape = WideShape::None;
    }

    WideShape shape = WideShape::None;
    TableLayout layout;
    std::vector<DoubtfulColumn> doubts;

private:
    bool isAmong(std::size_t column, ColumnKeys keys) const
    {
        return std::ranges::count(keys, m_header.keys[column]) > 0;
    }

    std::optional<ColumnUse> fixedUseOf(std::size_t column, std::size_t rowCount) const
    {
        const ColumnSetting *setting = settingOf(m_settings, m_header, column);
        if (setting ? setting->role == ColumnRole::Name : m_header.find(benchmarkKeys) == column)
            return ColumnUse{Use::Name};
        if (setting)
            return std::nullopt;
        if (isAmong(column, {"status"}))
            return ColumnUse{Use::Status};
        if (isAmong(column, {"unit", "units"}))
            return ColumnUse{Use::Unit};
        if (isAmong(column, {"timeunit", "erroroccurred"})
            || (isAmong(column, successKeys) && !m_contents[column].hasFraction))
            return ColumnUse{Use::Unused};
        if (isAmong(column, {"time"}) && !m_header.find(dateKeys) && holdsDates(column, rowCount))
            return ColumnUse{Use::Date};
        return placingUseOf(m_header, column);
    }

    /// Whether a column titled "time" holds dates. In a table with benchmark names, plain numbers
    /// there are measurements.
    bool holdsDates(std::size_t column, std::size_t rowCount) const
    {
        if (isKnown(parseUnit(m_header.units[column])))
            return false;
        const bool hasNames = m_header.find(benchmarkKeys).has_value();
        bool hasDate = m_contents[column].hasText;
        m_table.skim(hasDate || hasNames ? 1 : rowCount, [&](const CsvRow &row) {
            hasDate = hasDate || (!hasNames && parseTime(TableRow(m_table, row).text(column)));
        });
        return hasDate;
    }

    ColumnUse useInHistory(std::size_t column)
    {
        const ColumnContents &contents = m_contents[column];
        const std::string &title = m_header.title(column);
        const std::optional<ColumnUse> use = useByTitle(m_header, column);
        if (title.empty())
            return {Use::Unused};
        if (isAmong(column, historyParameterKeys))
            return uses::parameter(title);
        if (isBookkeeping(m_header.keys[column]))
            return {Use::Ignored};
        if (use && use->use == Use::Spread && !wordsOf(title).empty()
            && (contains(m_header.keys[column], "std")
                || contains(m_header.keys[column], "variance")))
            return *use;
        const bool isMeasured =
            contents.hasNumber || (use && use->use == Use::Result && contents.hasStatus);
        if (use ? use->use == Use::Parameter && !contents.hasFraction
                : !isMeasured && !contents.hasOnlyHashes)
            doubts.push_back({column, isMeasured ? Use::Open : Use::Parameter});
        const Measure measure = measureOf(m_header, column);
        return isMeasured ? ColumnUse{Use::Result, measure.name, measure.unit}
                          : ColumnUse{Use::Ignored};
    }

    ColumnUse useOf(std::size_t column)
    {
        const ColumnContents &contents = m_contents[column];
        const std::string &title = m_header.title(column);
        if (const std::optional<ColumnUse> use = useByTitle(m_header, column)) {
            // The title suggests a result, but the cells are not numbers, as with a "runtime" of
            // "cuda".
            if (use->use == Use::Result && !contents.hasNumber && !contents.hasStatus)
                return contents.hasText ? uses::parameter(title) : ColumnUse{Use::Ignored};
            if (use->use == Use::Spread && contents.hasWords) // such as a "std" of c++20
                return uses::parameter(title);
            if (looksLikeSetting(*use, column))
                doubts.push_back({column, Use::Parameter});
            else if (mayBeParameter(*use, title))
                doubts.push_back({column});
            return *use;
        }
        if (contents.hasText && contents.hasOnlyHashes)
            return uses::output(title);
        // An unknown column becomes a parameter if it holds text or plain integers, or if it is
        // "size", which is an input's size. So do integers printed with decimals, if they come
        // before the results.
        if (!contents.hasDecimals || contents.hasText || m_header.keys[column] == "size"
            || (!contents.hasFraction && !layout.find(Use::Result) && hasResultAfter(column)))
            return uses::parameter(title);
        doubts.push_back({column});
        return {Use::Result, title};
    }

    /// Whether a column that its title marks as an output or a result may be a setting instead.
    /// Examples are a "hash" of md5, an "index" of hnsw, a rate of 8000 Hz and a timeout.
    bool looksLikeSetting(const ColumnUse &use, std::size_t column) const
    {
        const std::string &key = m_header.keys[column];
        if (use.use != Use::Result)
            return m_contents[column].hasWords
                   && (isAmong(column, {"id", "index", "checksum", "digest"})
                       || key.ends_with("hash"));
        const auto isIn = [&](const char *word) { return contains(key, word); };
        return !m_contents[column].hasFraction
               && (lowerCase(m_header.units[column]).ends_with("hz") || key.ends_with("hz")
                   || std::ranges::any_of(
                       std::array{"timeout", "interval", "delay", "budget", "limit"}, isIn));
    }

    bool hasResultAfter(std::size_t column) const
    {
        return std::any_of(m_contents.begin() + static_cast<std::ptrdiff_t>(column) + 1,
                           m_contents.end(),
                           [](const ColumnContents &contents) { return contents.hasNumber; });
    }

    /// Whether this looks like Triton's perf_report, which has a column for each line of a plot.
    /// Triton prints every number with decimals, and puts the axis label in brackets after each
    /// line's name.
    bool hasLines(std::span<const std::size_t> columns) const
    {
        const auto isFloat = [&](std::size_t column) {
            return m_contents[column].hasDecimals || !m_contents[column].hasNumber
                   || m_header.title(column).empty();
        };
        const auto isLine = [&](std::size_t column) {
            return !lineOf(column).empty() && contains(m_header.title(column), " (");
        };
        return columns.size() > 1
               && ((std::ranges::all_of(columns, isFloat) && m_contents[columns.back()].hasDecimals
                    && layout.columns[columns.front()].use != Use::Result
                    && layout.find(Use::Parameter))
                   || std::ranges::any_of(columns, isLine));
    }

    /// Returns the implementation that a result column names, or an empty string if it names a
    /// metric.
    std::string lineOf(std::size_t column) const
    {
        const Measure measure = measureOf(m_header, column);
        const std::string metric = metricOf(measure);
        const bool isMetric = metric.empty() || metricRank(metric) != metricRank("")
                              || isTail(metric)
                              || useByTitle(TableHeader({{measure.name}}, ','), 0).has_value();
        return layout.columns[column].use != Use::Result || isMetric ? "" : measure.name;
    }

    /// Splits the columns into parameters, which come first, and lines, which start at the first
    /// result. If no title has a unit, integer columns just before the last could be either, and
    /// are left open.
    void takeLines(std::span<const std::size_t> columns)
    {
        const auto hasUnit = [&](std::size_t column) {
            return !layout.columns[column].unit.base.empty();
        };
        const bool hasUnits = std::ranges::any_of(columns, hasUnit);
        bool isPastParameters = false;
        for (const std::size_t column : columns) {
            ColumnUse &use = layout.columns[column];
            const bool isUnknown = !useByTitle(m_header, column) && m_contents[column].hasNumber;
            isPastParameters =
                isPastParameters || (hasUnits ? hasUnit(column) : use.use == Use::Result);
            if (isUnknown && !isPastParameters) {
                const bool isUnclear = !hasUnits && !m_contents[columns.back()].hasFraction
                                       && column != columns.front();
                use = {isUnclear ? Use::Open : Use::Parameter, m_header.title(column)};
            } else if (isUnknown && !hasUnits) {
                use = uses::result("");
            }
            if (const std::string line = lineOf(column); !line.empty()) {
                use.implementation = line;
                use.name.clear();
            }
        }
        std::erase_if(doubts, [&](const DoubtfulColumn &doubt) {
            return layout.columns[doubt.column].use == Use::Parameter;
        });
    }

    /// Where a mean or a median is present, the minimum, maximum and quantiles only show the
    /// spread, and so are not judged.
    void leaveTailsUnjudged()
    {
        std::set<std::string> centralUnits;
        for (const bool wantsTails : {false, true}) {
            for (std::size_t column = 0; column < m_header.size(); ++column) {
                ColumnUse &use = layout.columns[column];
                if (use.use != Use::Result || use.unit.base == units::bytes
                    || isTail(m_header.title(column)) != wantsTails)
                    continue;
                if (!wantsTails)
                    centralUnits.insert(use.unit.base);
                else if (centralUnits.contains(use.unit.base))
                    use.better = Better::None;
            }
        }
    }

    /// A table needs at least one result. If every result column is doubtful, the last one is taken
    /// as certain.
    void settleOnlyResult()
    {
        const auto isResult = [&](const DoubtfulColumn &doubt) {
            return layout.columns[doubt.column].use == Use::Result;
        };
        const auto last = std::find_if(doubts.rbegin(), doubts.rend(), isResult);
        if (last != doubts.rend()
            && std::ranges::count_if(doubts, isResult)
                   == std::ranges::count(layout.columns, Use::Result, &ColumnUse::use))
            doubts.erase(std::next(last).base());
    }

    /// Any list of numbers could pass for a sweep. So a sweep needs a result column with a unit of
    /// measurement in its title, or one that the user has declared.
    bool hasResults() const
    {
        for (std::size_t column = 0; column < m_header.size(); ++column) {
            const ColumnUse &use = layout.columns[column];
            if (use.use == Use::Result
                && (shape != WideShape::Sweep || settingOf(m_settings, m_header, column)
                    || (!use.unit.base.empty() && use.unit.base != units::bytes
                        && use.unit.base != "%" && m_contents[column].hasNumber)))
                return true;
        }
        return false;
    }

    const InputTable &m_table;
    const TableHeader &m_header;
    const ColumnSettings &m_settings;
    std::vector<ColumnContents> m_contents;
};

/// Every line with a comma is tried as a header. So a header with no name, commit or date must have
/// plausible titles, and a full row with a number below it.
bool couldHeadSweep(const InputTable &table)
{
    const TableHeader &header = table.header();
    if (header.separator == '|' || header.size() < 2
        || std::ranges::any_of(header.row.cells, [](const std::string &title) {
               return title.size() > 100 || (!title.empty() && isNumeric(title));
           }))
        return false;
    bool fits = false;
    table.skim(1, [&](const CsvRow &row) {
        fits = row.cells.size() >= header.size() && std::ranges::any_of(row.cells, isNumeric);
    });
    return fits;
}

bool isFalse(std::string_view cell)
{
    const std::string word = lowerCase(cell);
    return word == "false" || word == "0" || word == "no" || parseStatus(word) == Status::Failed;
}

} // namespace

WideShape wideShapeOf(const InputTable &table, const ColumnSettings &settings)
{
    const TableHeader &header = table.header();
    const bool isPlaced = header.find(benchmarkKeys) || header.find(commitKeys)
                          || header.find(dateKeys) || header.find({"time"});
    if (header.find({"value"}) || (!isPlaced && !couldHeadSweep(table)))
        return WideShape::None;
    const WideShape shape = LayoutGuess(table, settings, rowsToRecognise).shape;
    return shape < WideShape::Sweep || couldHeadSweep(table) ? shape : WideShape::None;
}

const TableHeader *findWideHeader(const ResultFile &file, std::initializer_list<WideShape> shapes)
{
    const auto found = std::ranges::find_if(file.headers(), [&](const TableHeader &header) {
        return std::ranges::count(shapes, wideShapeOf({file, header}, file.columnSettings)) > 0;
    });
    return found == file.headers().end() ? nullptr : &*found;
}

std::vector<Run> readWideTable(const ResultFile &file, InputTable table, Warnings &warnings)
{
    // Look at all rows, since a benchmark that was added late has its first number far down.
    LayoutGuess guess(table, file.columnSettings, std::numeric_limits<std::size_t>::max());
    TableLayout &layout = guess.layout;
    const TableHeader &header = table.header();
    for (const ColumnKeys keys : {commitKeys, dateKeys})
        table.column(keys); // refuses one that occurs twice
    const Column timeUnit = header.find({"timeunit"});
    const Column success = header.find(successKeys);
    const Column error = header.find({"erroroccurred"});
    layout.required = {timeUnit};
    layout.adjust = [&](const TableRow &row, RowReading &reading) {
        if (isFalse(row.text(success)) || lowerCase(row.text(error)) == "true")
            reading.status = Status::Failed;
        for (RowResult &result : reading.results) {
            if (timeUnit && layout.columns[result.column].unit.base.empty()
                && header.keys[result.column].ends_with("time"))
                result.use.unit = parseUnit(row.text(timeUnit));
        }
    };
    settleDoubts(table, std::move(guess.doubts), file.columnSettings, layout);
    return readTable(file, table, layout, warnings);
}

} // namespace benchtrail
