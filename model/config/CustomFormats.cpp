#include "model/config/CustomFormats.h"

#include "model/base/Text.h"
#include "model/config/Toml.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace benchtrail {
namespace {

std::string readTemplate(const TomlTable &table, std::string_view key)
{
    std::string text = table.text(key).value_or("");
    if (std::ranges::count(text, '{') != std::ranges::count(text, '}'))
        table.fail(key, "has a brace that is not closed");
    return text;
}

/// Reads a template that must contain a {field}. A constant would give every run the same commit,
/// or every result the same name.
std::string readField(const TomlTable &table, std::string_view key)
{
    std::string text = readTemplate(table, key);
    if (!text.empty() && !contains(text, "{"))
        table.fail(key, fmt::format("must name a field in braces, as in \"{{{}}}\"", text));
    return text;
}

std::string readPath(const TomlTable &table, std::string_view key)
{
    const std::string path = table.text(key).value_or("");
    return path.starts_with('{') && path.ends_with('}') ? path.substr(1, path.size() - 2) : path;
}

CustomFormat::Measure readMeasure(const TomlTable &table)
{
    CustomFormat::Measure measure{readPath(table, "value"), readTemplate(table, "unit"),
                                  readTemplate(table, "metric")};
    if (measure.value.empty())
        table.fail("value", "must name the field that holds the number");
    if (const std::optional<std::string> written = table.text("better")) {
        measure.better = parseBetter(*written);
        if (!measure.better)
            table.fail("better", R"(must be "lower", "higher" or "none")");
    }
    return measure;
}

CustomFormat readFormat(const TomlTable &table)
{
    CustomFormat format{.name = table.text("name").value_or(""),
                        .files = table.text("files").value_or("*"),
                        .runs = readPath(table, "runs"),
                        .results = readPath(table, "results"),
                        .commit = readField(table, "commit"),
                        .date = readField(table, "date"),
                        .branch = readTemplate(table, "branch"),
                        .pullRequest = readField(table, "pr"),
                        .machine = readTemplate(table, "machine"),
                        .benchmark = readField(table, "benchmark"),
                        .status = readField(table, "status")};
    if (format.name.empty())
        table.fail("name", "must name the format");
    const std::vector<TomlTable> further =
        table.tables("metrics", {"value", "unit", "metric", "better"});
    if (further.empty() || table.text("value"))
        format.measures.push_back(readMeasure(table));
    for (const TomlTable &measure : further)
        format.measures.push_back(readMeasure(measure));
    return format;
}

} // namespace

std::string CustomFormat::definition() const
{
    std::string text;
    for (const std::string &part : {name, files, runs, results, commit, date, branch, pullRequest,
                                    machine, benchmark, status})
        text += part + '\0';
    for (const Measure &measure : measures) {
        for (const std::string &part : {measure.value, measure.unit, measure.metric,
                                        std::string(measure.better ? nameOf(*measure.better) : "")})
            text += part + '\0';
    }
    return text + '\n';
}

std::vector<CustomFormat> readCustomFormats(const TomlTable &top)
{
    std::vector<CustomFormat> formats;
    for (const TomlTable &table :
         top.tables("formats", {"name", "files", "runs", "results", "commit", "date", "branch",
                                "pr", "machine", "benchmark", "status", "value", "unit", "metric",
                                "better", "metrics"})) {
        CustomFormat format = readFormat(table);
        if (std::ranges::count(formats, format.name, &CustomFormat::name) > 0)
            table.fail("name", "is already used by another format");
        formats.push_back(std::move(format));
    }
    return formats;
}

} // namespace benchtrail
