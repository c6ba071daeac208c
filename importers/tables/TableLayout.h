#pragma once

#include "importers/tables/InputTable.h"
#include "model/results/ColumnSetting.h"
#include "model/results/Run.h"

namespace benchtrail {

/// What the reader does with a column.
enum class Use {
    Name,
    Parameter,
    Result,
    Output,
    Spread,
    /// A row's index, or a column that the format's own code reads.
    Unused,
    /// An unknown column that does no harm. A warning names it.
    Ignored,
    /// A column whose role cannot be decided. The table is refused until the user gives the role.
    Open,
    Commit,
    Date,
    Branch,
    PullRequest,
    Machine,
    Status,
    /// The unit of those results whose own column names none.
    Unit
};

/// How a parameter is written in a benchmark's name: as "/key=value", as "/value", or not at all.
enum class Spelling { KeyAndValue, Value, Hidden };

struct ColumnUse
{
    Use use = Use::Unused;
    /// The key of a parameter, the tag of an output, or the metric of a result. If the metric is
    /// empty, the unit names it.
    std::string name;
    Unit unit;
    std::optional<Better> better;
    std::optional<Kind> kind;
    /// The implementation that a result measures, in a table with separate columns for each.
    std::string implementation;
    Spelling spelling = Spelling::KeyAndValue;
    /// Parameters appear in the name in order of rank, and in column order where the ranks are
    /// equal.
    std::size_t rank = 0;
};

struct RowParameter
{
    Parameter parameter;
    Spelling spelling = Spelling::KeyAndValue;
};

struct RowResult
{
    std::size_t column = 0;
    ColumnUse use;
    std::string cell;
    /// Set if the format computed the value from several cells. It is in the unit of `use`.
    std::optional<double> value;
    Status status = Status::Ok;
};

/// The contents of one row, which TableLayout::adjust may change before they become results.
struct RowReading
{
    /// The benchmark without its parameters.
    std::string family;
    /// The benchmark's full name. If it is empty, the name is built from the family and the
    /// parameters.
    std::string benchmark;
    std::vector<RowParameter> parameters;
    /// One entry for each result column. An entry with an empty cell produces no result.
    std::vector<RowResult> results;
    Tags outputs;
    std::string machine;
    /// This status applies to all the row's results.
    Status status = Status::Ok;
    NameFit nameFit = NameFit::Exact;
    /// True for a row that is not a benchmark, such as an average.
    bool isLeftOut = false;

    void fail(std::string_view message);
};

/// Tells readTable() how to read a table: the use of each column, and any special cases of its
/// format.
struct TableLayout
{
    std::vector<ColumnUse> columns;
    /// Every run of the table starts as a copy of this one.
    Run run;
    /// If true, each date is a separate run. Otherwise a run's time is that of its earliest row.
    bool hasRunForEachDate = false;
    /// If true, each result column is a benchmark, and each row is a commit.
    bool hasColumnForEachBenchmark = false;
    /// A row that ends before one of these columns is refused as truncated. The columns of the
    /// commit, the machine, the name and the unit are always required.
    std::vector<Column> required;
    /// Numeric columns other than results, which help to decide the decimal mark.
    std::vector<Column> numbers;
    /// Further columns that tell series apart. They are used to check the limit on the number of
    /// series.
    std::vector<Column> identity;
    std::size_t extraCells = 0;
    /// The format's hook, which is called for each row before its results are added.
    std::function<void(const TableRow &, RowReading &)> adjust;

    Column find(Use use) const;
};

namespace uses {

/// If `key` is empty, declaredLayout() uses the declared title as the key.
ColumnUse parameter(std::string key = {}, Spelling spelling = Spelling::KeyAndValue);
ColumnUse result(std::string metric, std::string_view unit = {}, std::optional<Better> better = {});
ColumnUse output(std::string tag = {});

} // namespace uses

struct DeclaredColumn
{
    DeclaredColumn(std::string_view declaredTitle, ColumnUse declaredUse)
        : title(declaredTitle), use(std::move(declaredUse))
    {
    }
    DeclaredColumn(std::string_view declaredTitle, Use declaredUse)
        : DeclaredColumn(declaredTitle, ColumnUse{declaredUse})
    {
    }

    /// The title is matched regardless of case, spacing and punctuation.
    std::string_view title;
    ColumnUse use;
};

using UndeclaredUse = std::function<std::optional<ColumnUse>(std::size_t column)>;

/// Builds a layout from a format's known columns. Any other column gets the use that `undeclared`
/// returns, or else the one that its title suggests. Failing both it is a parameter, so that rows
/// that differ in it are not pooled.
TableLayout declaredLayout(const InputTable &table, std::initializer_list<DeclaredColumn> declared,
                           const UndeclaredUse &undeclared = {});

/// Returns the user's setting for the column, or null.
const ColumnSetting *settingOf(const ColumnSettings &settings, const TableHeader &header,
                               std::size_t column);
/// Overrides the layout with the user's column settings.
void applySettings(const ColumnSettings &settings, const TableHeader &header, TableLayout &layout);

} // namespace benchtrail
