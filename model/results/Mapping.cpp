#include "model/results/Mapping.h"

#include "model/base/Error.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <array>

namespace benchtrail {

namespace {

constexpr std::array<std::pair<std::string_view, std::string Mapping::*>, 7> textFlags = {
    {{"format", &Mapping::format},
     {"path-pattern", &Mapping::pathPattern},
     {"commit", &Mapping::commit},
     {"branch", &Mapping::branch},
     {"machine", &Mapping::machine},
     {"machine-from", &Mapping::machineFromTag},
     {"benchmark", &Mapping::benchmark}}};

} // namespace

Mapping::Flags Mapping::flags() const
{
    Flags all;
    for (const auto &[flag, member] : textFlags) {
        if (!(this->*member).empty())
            all.emplace_back(flag, this->*member);
    }
    if (pullRequest)
        all.emplace_back("pr", std::to_string(*pullRequest));
    if (date)
        all.emplace_back("date", isoTime(*date));
    for (const auto &[key, value] : tags)
        all.emplace_back("tag", fmt::format("{}={}", key, value));
    for (const std::string &check : skippedChecks)
        all.emplace_back("skip-check", check);
    for (const auto &[title, setting] : columns)
        all.emplace_back("column", fmt::format("{}={}", title, setting.text()));
    return all;
}

void Mapping::setFlag(std::string_view flag, const std::string &value)
{
    for (const auto &[name, member] : textFlags) {
        if (name == flag)
            this->*member = value;
    }
    if (flag == "pr") {
        pullRequest = std::stoi(value);
    } else if (flag == "skip-check") {
        skippedChecks.push_back(value);
    } else if (flag == "date") {
        date = parseTime(value);
        if (!date)
            throw InputError(
                fmt::format("--date {}: write the year first, as in 2025-01-31T12:00Z.", value));
    } else if (flag == "column") {
        const auto equals = value.rfind('=');
        const std::optional<ColumnSetting> setting = parseColumnSetting(value.substr(equals + 1));
        if (equals == 0 || equals == std::string::npos || !setting)
            throw InputError(
                fmt::format("--column {}: write it as TITLE=ROLE, where the role is {}.", value,
                            columnSettingChoices));
        columns[value.substr(0, equals)] = *setting;
    } else if (flag == "tag") {
        const auto equals = value.find('=');
        if (equals == 0 || equals == std::string::npos)
            throw InputError(fmt::format("--tag {}: write it as KEY=VALUE.", value));
        tags[value.substr(0, equals)] = value.substr(equals + 1);
    }
}

std::string Mapping::asFlags() const
{
    std::string text;
    for (const auto &[flag, value] : flags())
        text += fmt::format(" --{} {}", flag, shellQuoted(value));
    return text;
}

bool Mapping::describesOneBuild() const
{
    return !commit.empty() || date || pullRequest || !tags.empty();
}

} // namespace benchtrail
