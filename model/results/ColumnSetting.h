#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace benchtrail {

/// What a column of a table stands for.
enum class ColumnRole {
    /// The column holds the benchmark's name.
    Name,
    /// An input, which becomes part of the benchmark's name.
    Parameter,
    /// A measurement, which gets a verdict.
    Result,
    /// Something that may differ in a rerun, such as a hash. It is kept as a tag.
    Output,
    /// A deviation or an error, which is never judged.
    Spread
};

inline constexpr std::array columnRoles = {ColumnRole::Name, ColumnRole::Parameter,
                                           ColumnRole::Result, ColumnRole::Output,
                                           ColumnRole::Spread};

std::string_view nameOf(ColumnRole role);

/// The role that the user gives a column.
struct ColumnSetting
{
    ColumnRole role = ColumnRole::Parameter;
    /// The unit of a result column whose title does not state one.
    std::string unit;

    bool operator==(const ColumnSetting &) const = default;
    /// Returns the setting as the user types it, such as "parameter" or "result:ms".
    std::string text() const;
};

/// Settings by column title. Titles are matched without regard to case.
using ColumnSettings = std::map<std::string, ColumnSetting>;

std::optional<ColumnSetting> parseColumnSetting(std::string_view text);

/// Lists the valid settings, for error messages.
inline constexpr const char *columnSettingChoices =
    "name, parameter, output, spread, result, or a result with its unit such as result:ms";

/// How a column was read.
struct ReadColumn
{
    std::string title;
    /// The column's cell in the first row.
    std::string example;
    /// Empty if the column's role cannot be told from the table.
    std::optional<ColumnSetting> setting;
};

} // namespace benchtrail
