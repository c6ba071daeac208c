#include "importers/formats/IreeNames.h"
#include "importers/goldens/IreeGoldens.h"
#include "model/base/Text.h"
#include "model/results/Model.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace benchtrail {
namespace {

/// Splits a workflow into steps, and each step into words, without comments. The words point into
/// `text`.
std::vector<std::vector<std::string_view>> stepsOf(std::string_view text)
{
    std::vector<std::vector<std::string_view>> steps(1);
    for (std::string_view line : split(text, '\n')) {
        line = trimmed(line);
        if (line.starts_with("- "))
            steps.emplace_back();
        while (!line.empty() && !line.starts_with('#')) {
            const std::size_t end = std::min(line.find_first_of(" \t=\\\"'(),"), line.size());
            if (end > 0)
                steps.back().push_back(line.substr(0, end));
            line.remove_prefix(std::min(end + 1, line.size()));
        }
    }
    return steps;
}

/// IREE has a step for each GPU, and names the card in its title or condition.
std::string machineOf(const std::vector<std::string_view> &words)
{
    std::string target = "*";
    for (const std::string_view word : words) {
        std::string parts = lowerCase(word);
        std::ranges::replace_if(
            parts, [](char c) { return !isLetter(c) && !isDigit(c); }, '_');
        for (const std::string_view part : split(parts, '_')) {
            std::string machine = parseIreeName(part).machine;
            if (!machine.empty() && !isTarget(machine))
                return machine;
            if (machine.starts_with("gfx"))
                target = machine;
        }
    }
    return target;
}

struct Flag
{
    std::string_view prefix;
    std::string_view suffix;
    const char *metric;
    const char *unit;
};

void addGoldensOfStep(const std::vector<std::string_view> &words, const FileText &file,
                      std::vector<Golden> &goldens)
{
    const auto numberAfter = [&](std::size_t i) {
        const std::optional<double> number =
            i + 1 < words.size() ? parseNumber(words[i + 1]) : std::nullopt;
        if (!number || !std::isfinite(*number))
            file.fail(file.offsetOf(words[i]),
                      fmt::format("{} must be followed by a number", words[i]));
        return *number;
    };
    const auto multiplier = static_cast<std::size_t>(
        std::ranges::find(words, "--goldentime-tolerance-multiplier") - words.begin());
    for (std::size_t i = 0; i < words.size(); ++i) {
        for (const Flag &flag :
             {Flag{"--goldentime-rocm-", "-ms", metrics::latency, "ms"},
              Flag{"--goldendispatch-rocm-", "", metrics::dispatches, units::count},
              Flag{"--goldensize-rocm-", "-bytes", metrics::size, units::bytes}}) {
            if (!words[i].starts_with(flag.prefix) || !words[i].ends_with(flag.suffix))
                continue;
            std::string part(words[i].substr(
                flag.prefix.size(), words[i].size() - flag.prefix.size() - flag.suffix.size()));
            std::ranges::replace(part, '-', '_');
            const Unit unit = parseUnit(flag.unit);
            const double value = unit.toBase(numberAfter(i));
            const bool isTime = unit.base == units::seconds;
            const SeriesKey key{"sdxl/" + part, flag.metric, machineOf(words)};
            const Quantity amount{value, unit.base};
            goldens.push_back(
                {key,
                 amount,
                 isTime && multiplier < words.size() ? numberAfter(multiplier) - 1 : 0,
                 isTime ? Statistic::Mean : Statistic::Median,
                 {file.name, file.offsetOf(words[i + 1]), words[i + 1].size(), unit}});
        }
    }
}

} // namespace

std::vector<Golden> readIreeFlagGoldens(const FileText &file)
{
    std::vector<Golden> goldens;
    for (const std::vector<std::string_view> &words : stepsOf(file.text))
        addGoldensOfStep(words, file, goldens);
    return goldens;
}

} // namespace benchtrail
