#pragma once

#include "importers/tables/TableLayout.h"

namespace benchtrail {

// These functions guess a column's meaning from its title, in a table of any format.

/// The titles that a column of benchmark names may have.
inline const ColumnKeys benchmarkKeys = {"benchmark", "benchmarkname", "name",  "test",
                                         "testname",  "testcase",      "model", "kernel"};
inline const ColumnKeys commitKeys = {"commit", "commithash", "commitid", "commitsha", "githash",
                                      "gitsha", "gitcommit",  "sha",      "revision"};
inline const ColumnKeys dateKeys = {"date", "datetime", "timestamp", "commitdate"};

/// A column's title, split into a name and a unit.
struct Measure
{
    std::string name;
    Unit unit;
};

bool isKnown(const Unit &unit);
/// Splits titles such as "unet (ms)", "unet_ms", "copy_GB_s" and "tokens_per_sec".
Measure measureOf(const TableHeader &header, std::size_t column);
/// Returns the metric that a title names, or an empty string if the title is just a unit.
std::string metricOf(const Measure &measure);

/// Returns the use of a column that assigns rows to runs: a commit, date, branch, pull request or
/// machine. Returns nothing for any other column.
std::optional<ColumnUse> placingUseOf(const TableHeader &header, std::size_t column);

/// Returns nothing if the title does not show the use. The cells are not examined, since a
/// parameter may be fractional and a result may be an integer.
std::optional<ColumnUse> useByTitle(const TableHeader &header, std::size_t column);

/// Whether the column is only bookkeeping, such as a row index, a build number or an iteration
/// count.
bool isBookkeeping(const std::string &key);
/// Whether a column to which useByTitle() gave this use could equally be a parameter.
bool mayBeParameter(const ColumnUse &use, const std::string &title);
/// Whether the title names the minimum, the maximum or a quantile of some samples.
bool isTail(const std::string &title);

} // namespace benchtrail
