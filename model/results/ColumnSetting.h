#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace benchtrail {

/// What a column of a table stands for.
enum class ColumnRole {
    /// It names the benchmark.
    Name,
    /// An input, which joins the name.
    Parameter,
    /// It is judged.
    Result,
    /// What a rerun may change, such as a hash. It is kept as a tag.
    Output,
    /// A deviation or an error, which is never judged.
    Spread
};

inline constexpr std::array columnRoles = {ColumnRole::Name, ColumnRole::Parameter,
                                           ColumnRole::Result, ColumnRole::Output,
                                           ColumnRole::Spread};

std::string_view nameOf(ColumnRole role);

/// What a user says of a column.
struct ColumnSetting
{
    ColumnRole role = ColumnRole::Parameter;
    /// For a result whose title names none.
    std::string unit;

    bool operator==(const ColumnSetting &) const = default;
    /// As it is typed: "parameter", or "result:ms".
    std::string text() const;
};

/// By the column's title, in any letter case.
using ColumnSettings = std::map<std::string, ColumnSetting>;

std::optional<ColumnSetting> parseColumnSetting(std::string_view text);

/// For a message on text that is no setting.
inline constexpr const char *columnSettingChoices =
    "name, parameter, output, spread, result, or a result with its unit such as result:ms";

/// How a column was read.
struct ReadColumn
{
    std::string title;
    /// Its cell in the first row.
    std::string example;
    /// Nothing where the table leaves it open.
    std::optional<ColumnSetting> setting;
};

} // namespace benchtrail
