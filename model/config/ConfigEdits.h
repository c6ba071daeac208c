#pragma once

#include "model/config/Rules.h"
#include "model/results/ColumnSetting.h"
#include "model/results/Series.h"

#include <filesystem>
#include <string>

namespace benchtrail {

/// Returns the settings of the rule that names exactly this series, in the form in which they are
/// edited.
RuleEdit ruleEditOf(const Rules &rules, const SeriesKey &key);

/// Returns the config's text with the edit applied and every other byte kept. Throws InputError if
/// a value is malformed, or if the table to edit is written inline, in braces.
std::string withRuleEdit(std::string text, const RuleEdit &edit, const std::filesystem::path &file);

/// Returns the config's text with a [[tables]] entry added that sets these columns for every table.
/// Throws InputError if the result is not a valid config.
std::string withColumnSettings(std::string text, const ColumnSettings &columns,
                               const std::filesystem::path &file);

} // namespace benchtrail
