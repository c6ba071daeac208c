#pragma once

#include "model/config/Rules.h"
#include "model/results/ColumnSetting.h"
#include "model/results/Series.h"

#include <filesystem>
#include <string>

namespace benchtrail {

/// The settings that the rules hold for exactly this series, ready to be edited.
RuleEdit ruleEditOf(const Rules &rules, const SeriesKey &key);

/// The text of a config with the edit made, and every other byte kept. Throws InputError if a value
/// is malformed, or if the config is laid out in a way that cannot take the edit.
std::string withRuleEdit(std::string text, const RuleEdit &edit, const std::filesystem::path &file);

/// The text of a config with these columns set for every table. Throws InputError as above.
std::string withColumnSettings(std::string text, const ColumnSettings &columns,
                               const std::filesystem::path &file);

} // namespace benchtrail
