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
    /// Unknown and harmless. A warning names it.
    Ignored,
    /// The table leaves its role open, and is refused.
    Open,
    Commit,
    Date,
    Branch,
    PullRequest,
    Machine,
    Status,
    /// The unit of the results whose columns name none.
    Unit
};

/// How a parameter stands in a benchmark's name.
enum class Spelling { KeyAndValue, Value, Hidden };

struct ColumnUse
{
    Use use = Use::Unused;
    /// The key of a parameter, the tag of an output, or the metric of a result. An empty metric is
    /// named by its unit.
    std::string name;
    Unit unit;
    std::optional<Better> better;
    std::optional<Kind> kind;
    /// The implementation that a result is of, where each has columns of its own.
    std::string implementation;
    Spelling spelling = Spelling::KeyAndValue;
    /// Parameters enter the name in this order, and then in that of their columns.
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
    /// In the unit of `use`, where the format has worked it out from several cells.
    std::optional<double> value;
    Status status = Status::Ok;
};

/// What one row says, before it becomes results.
struct RowReading
{
    /// The benchmark without its parameters.
    std::string family;
    /// Its whole name, where that is not made from the family and the parameters.
    std::string benchmark;
    std::vector<RowParameter> parameters;
    /// One for each column of results. One whose cell is empty gives nothing.
    std::vector<RowResult> results;
    Tags outputs;
    std::string machine;
    /// Goes for all its results.
    Status status = Status::Ok;
    NameFit nameFit = NameFit::Exact;
    /// It is no benchmark, as an average is none.
    bool isLeftOut = false;

    void fail(std::string_view message);
};

/// The whole description of a table: a use for each column, and what little is particular to it.
struct TableLayout
{
    std::vector<ColumnUse> columns;
    /// What all its runs share.
    Run run;
    /// Each date is a run of its own. Otherwise a run's time is the earliest of its rows.
    bool hasRunForEachDate = false;
    /// Each column of results is a benchmark, and each row a commit.
    bool hasColumnForEachBenchmark = false;
    /// A row that ends before one of these was cut off, as is one that ends before a column that
    /// places or names it.
    std::vector<Column> required;
    /// Further columns of numbers, which help to settle the decimal mark.
    std::vector<Column> numbers;
    /// Further columns that tell series apart, for the limit on their number.
    std::vector<Column> identity;
    std::size_t extraCells = 0;
    std::function<void(const TableRow &, RowReading &)> adjust;

    Column find(Use use) const;
};

namespace uses {

/// With no key, the declared title is the key.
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

    /// It is found whatever its letter case, spacing and punctuation.
    std::string_view title;
    ColumnUse use;
};

using UndeclaredUse = std::function<std::optional<ColumnUse>(std::size_t column)>;

/// A column that is not declared is what `undeclared` says, else what its title says, else a
/// parameter: rows that differ in it must not pool.
TableLayout declaredLayout(const InputTable &table, std::initializer_list<DeclaredColumn> declared,
                           const UndeclaredUse &undeclared = {});

/// What the user has said of the column, or null.
const ColumnSetting *settingOf(const ColumnSettings &settings, const TableHeader &header,
                               std::size_t column);
/// The user's word outranks the layout's.
void applySettings(const ColumnSettings &settings, const TableHeader &header, TableLayout &layout);

} // namespace benchtrail
