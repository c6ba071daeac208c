// What Google Benchmark, and so iree-benchmark-module, prints by default.

#include "importers/Format.h"
#include "importers/formats/GoogleBenchmarkRows.h"
#include "importers/tables/Records.h"
#include "model/base/Pattern.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace benchtrail {
namespace {

std::string withoutColours(std::string_view line)
{
    std::string plain;
    for (std::size_t escape = line.find("\x1b["); escape != std::string_view::npos;
         escape = line.find("\x1b[")) {
        plain += line.substr(0, escape);
        line.remove_prefix(std::min(line.find('m', escape), line.size() - 1) + 1);
    }
    return plain.append(line);
}

bool isHeader(std::span<const std::string_view> tokens)
{
    constexpr std::array<std::string_view, 4> titles = {"Benchmark", "Time", "CPU", "Iterations"};
    return tokens.size() >= titles.size()
           && std::ranges::equal(tokens.first(titles.size()), titles);
}

bool recognises(const ResultFile &file)
{
    return file.mayBeLog() && contains(file.text, " Iterations")
           && std::ranges::any_of(linesOf(file), [](std::string_view line) {
                  return contains(line, " Iterations") && isHeader(tokensOf(withoutColours(line)));
              });
}

/// Parses values such as "2.2Gi/s", "1.27k" and "15u". Returns nothing if the text is not a number.
std::optional<double> parseCounter(std::string_view key, std::string_view text)
{
    static const Pattern counter(
        R"(^([-+]?[\d.]+(?:e[-+]?\d+)?)(?:([kKMGTPE])(i?)|([munpfa]))?(?:B?/s|s)?$)");
    const Pattern::Groups found = counter.find(text);
    const std::optional<double> number = found.empty() ? std::nullopt : parseNumber(found[1]);
    if (!number)
        return std::nullopt;
    if (!found[4].empty())
        return *number / std::pow(1000.0, std::string_view("munpfa").find(found[4]) + 1);
    // Before August 2023, Google Benchmark omitted the "i", although it divided bytes by 1024.
    const double base = !found[3].empty() || key == "bytes_per_second" ? 1024 : 1000;
    return found[2].empty()
               ? *number
               : *number * std::pow(base, std::string_view("kmgtpe").find(lowerCase(found[2])) + 1);
}

/// `counters` are the titles of --benchmark_counters_tabular, whose values come without their keys.
void setCounters(std::string_view rest, std::span<const std::string> counters, Records &records)
{
    std::string label;
    std::size_t next = 0;
    for (const std::string_view token : tokensOf(rest)) {
        const std::size_t equals = token.rfind('=');
        const bool isTabular = next < counters.size();
        const std::string_view key = isTabular ? counters[next++] : token.substr(0, equals);
        const std::optional<double> value = isTabular ? parseCounter(key, token)
                                            : equals == std::string_view::npos || !label.empty()
                                                ? std::nullopt
                                                : parseCounter(key, token.substr(equals + 1));
        if (value)
            records.set(key == "name" || key == "iterations" || key == "label"
                            ? fmt::format("{}_counter", key)
                            : std::string(key),
                        fmt::format("{}", *value));
        else if (!isTabular)
            label.append(label.empty() ? "" : " ").append(token);
    }
    records.set("label", label);
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    static const Pattern timed(
        R"(^(\S.*?)\s+([\d.]+(?:e[-+]?\d+)?) (ns|us|ms|s)\s+([\d.]+(?:e[-+]?\d+)?) (?:ns|us|ms|s)\s+(\d+)(\s.*)?$)");
    static const Pattern ended(R"(^(\S.*?)\s+(ERROR OCCURRED|SKIPPED): '(.*?)'?\s*$)");
    static const Pattern cutOff(R"(^\S+\s+[\d.]+(?: (?:ns|us|ms|s)\b.*)?$)");
    Records records(file);
    std::optional<std::vector<std::string>> counters;
    for (const std::string_view written : linesOf(file)) {
        const std::string line(trimmed(withoutColours(written)));
        if (const std::vector<std::string_view> tokens = tokensOf(line); isHeader(tokens)) {
            counters.emplace(tokens.begin()
                                 + (line.ends_with("UserCounters...") ? std::ssize(tokens) : 4),
                             tokens.end());
            continue;
        }
        if (!counters)
            continue;
        const Pattern::Groups times = timed.find(line);
        const Pattern::Groups end = times.empty() ? ended.find(line) : Pattern::Groups();
        if (times.empty()
            && end.empty()) { // a rule, a log line, or a row such as _cv that holds no time
            if (written.end() == file.text.data() + file.text.size() && !cutOff.find(line).empty())
                file.fail(file.offsetOf(written),
                          "the output ends in the middle of a row; did the run crash?");
            continue;
        }
        records.begin(file.offsetOf(written));
        records.set("name", times.empty() ? end[1] : times[1]);
        records.set("real_time", times.empty() ? "" : times[2]);
        records.set("cpu_time", times.empty() ? "" : times[4]);
        records.set("time_unit", times.empty() ? "" : times[3]);
        if (times.empty()) {
            records.set("error_occurred", end[2] == "SKIPPED" ? "false" : "true");
            records.set("error_message", end[3]);
        } else {
            records.set("iterations", times[5]);
            setCounters(times[6], *counters, records);
        }
    }
    if (records.empty())
        file.fail(
            file.text.size(),
            "there is no row below a header Benchmark, Time, CPU, Iterations; did the run crash?");
    return readGoogleBenchmarkTable(file, records.take(), warnings);
}

} // namespace

extern const Format googleBenchmarkConsoleFormat = {"google-benchmark-console", recognises, read,
                                                    FormatKind::Table};

} // namespace benchtrail
