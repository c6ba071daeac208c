#pragma once

#include "importers/tables/TableLayout.h"

namespace benchtrail {

// What the title of a column says of it, in any table.

/// The titles under which a table's benchmarks may be named.
inline const ColumnKeys benchmarkKeys = {"benchmark", "benchmarkname", "name",  "test",
                                         "testname",  "testcase",      "model", "kernel"};
inline const ColumnKeys commitKeys = {"commit", "commithash", "commitid", "commitsha", "githash",
                                      "gitsha", "gitcommit",  "sha",      "revision"};
inline const ColumnKeys dateKeys = {"date", "datetime", "timestamp", "commitdate"};

/// A title, parted from the unit that it holds.
struct Measure
{
    std::string name;
    Unit unit;
};

bool isKnown(const Unit &unit);
/// Reads "unet (ms)", "unet_ms", "copy_GB_s" and "tokens_per_sec".
Measure measureOf(const TableHeader &header, std::size_t column);
/// Empty where the title is just a unit.
std::string metricOf(const Measure &measure);

/// For the column that gives a row its commit, date, branch, pull request or machine.
std::optional<ColumnUse> placingUseOf(const TableHeader &header, std::size_t column);

/// Nothing for a title that does not say. The cells are not looked at, since a parameter may have
/// fractions and a result none.
std::optional<ColumnUse> useByTitle(const TableHeader &header, std::size_t column);

/// Whether it only keeps the books, as a row's index, a build number and an iteration count do.
bool isBookkeeping(const std::string &key);
/// Whether its title would fit a parameter as well as what useByTitle() takes it for.
bool mayBeParameter(const ColumnUse &use, const std::string &title);
/// Whether it is the least, the greatest or a quantile of some samples.
bool isTail(const std::string &title);

} // namespace benchtrail
