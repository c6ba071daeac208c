#include "model/config/GoldensToml.h"

#include "model/base/Error.h"
#include "model/base/Text.h"
#include "model/config/Toml.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace benchtrail {
namespace {

constexpr std::string_view heading = "# Expected values, one a line: \"benchmark\".metric.machine. "
                                     "`benchtrail accept` keeps them.\n";

GoldenPlace placeOf(const toml::node &node, const TomlOffsets &offsets, const std::string &file)
{
    const std::size_t begin = offsets.of(node.source().begin);
    return {file, begin, offsets.of(node.source().end) - begin};
}

Golden readGolden(SeriesKey key, const toml::node &node, const TomlOffsets &offsets,
                  const std::string &file)
{
    const TomlTable entry(node, {"value", "tolerance", "reason"});
    const std::optional<Quantity> value = parseQuantity(entry.scalar("value").value_or(""));
    if (!value)
        entry.fail("value", "must be an amount such as \"255 ms\" or 1236");
    Golden golden{std::move(key), *value, entry.percentage("tolerance")};
    golden.place = placeOf(*entry.table().get("value"), offsets, file);
    golden.reason = entry.text("reason").value_or("");
    if (const toml::node *reason = entry.table().get("reason"))
        golden.reasonPlace = placeOf(*reason, offsets, file);
    else if (entry.table().is_inline())
        golden.reasonPlace = {golden.place.file, golden.place.offset + golden.place.length};
    return golden;
}

std::string tomlKey(std::string_view text)
{
    const bool isBare = !text.empty() && std::ranges::all_of(text, [](char c) {
        return isLetter(c) || isDigit(c) || c == '_' || c == '-';
    });
    return isBare ? std::string(text) : tomlString(text);
}

std::string lineOf(const NewGolden &golden)
{
    return fmt::format("{}.{}.{} = {{ value = {}, tolerance = \"{:g}%\"{} }}",
                       tomlString(golden.key.benchmark), tomlKey(golden.key.metric),
                       tomlKey(golden.key.machine), tomlString(golden.value),
                       100 * golden.tolerance,
                       golden.reason.empty() ? "" : ", reason = " + tomlString(golden.reason));
}

std::vector<Golden> readWhole(std::string_view text, const std::string &file)
{
    const toml::table document = parseToml(text, file);
    const TomlOffsets offsets(text);
    std::vector<Golden> goldens;
    for (const auto &benchmark : document) {
        for (const auto &metric : TomlTable(benchmark.second, {}).table()) {
            for (const auto &machine : TomlTable(metric.second, {}).table()) {
                SeriesKey key{std::string(benchmark.first.str()), std::string(metric.first.str()),
                              std::string(machine.first.str())};
                goldens.push_back(readGolden(std::move(key), machine.second, offsets, file));
            }
        }
    }
    return goldens;
}

/// Returns the end of the piece that starts at `begin`. A piece with a [header] runs to the end of
/// the text, since the lines after a header cannot be parsed without it.
std::size_t endOfPiece(std::string_view text, std::size_t begin)
{
    constexpr std::size_t pieceBytes = 16UL << 10U;
    const std::size_t end = std::min(text.find('\n', begin + pieceBytes), text.size() - 1) + 1;
    const bool hasHeader =
        std::ranges::any_of(split(text.substr(begin, end - begin), '\n'),
                            [](std::string_view line) { return trimmed(line).starts_with('['); });
    return hasHeader ? text.size() : end;
}

/// Parses the text in pieces. Returns nothing if the file has an error or a value spans two pieces.
std::optional<std::vector<Golden>> readInPieces(std::string_view text, const std::string &file)
{
    std::vector<Golden> goldens;
    try {
        for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end) {
            end = endOfPiece(text, begin);
            for (Golden &golden : readWhole(text.substr(begin, end - begin), file)) {
                golden.place.offset += begin;
                if (golden.reasonPlace)
                    golden.reasonPlace->offset += begin;
                goldens.push_back(std::move(golden));
            }
        }
    } catch (const InputError &) {
        return std::nullopt;
    }
    std::ranges::sort(goldens, std::less(), &Golden::key);
    if (std::ranges::adjacent_find(goldens, {}, &Golden::key) != goldens.end())
        return std::nullopt;
    return goldens;
}

} // namespace

std::vector<Golden> readGoldensToml(const std::string &text, const std::string &file)
{
    // Parsing in pieces avoids quadratic time: for each dotted key, toml++ searches all the tables
    // that earlier keys created. If that fails, parsing the whole file gives the result or the
    // error.
    std::optional<std::vector<Golden>> goldens = readInPieces(text, file);
    return goldens ? std::move(*goldens) : readWhole(text, file);
}

std::string tomlString(std::string_view text)
{
    return jsonString(text); // TOML's basic strings have JSON's escapes
}

std::string withNewGoldens(const std::string &text, const std::vector<NewGolden> &goldens)
{
    std::vector<std::string> added(goldens.size());
    std::ranges::transform(goldens, added.begin(), lineOf);
    std::ranges::sort(added);
    const char *newline = contains(text, "\r\n") ? "\r\n" : "\n";

    std::string result(text.empty() ? heading : "");
    std::string comments; // they stay with the line below them
    auto next = added.begin();
    bool hasSeenEntry = false;
    const auto addBefore = [&](std::optional<std::string_view> line) {
        for (; next != added.end() && (!line || *next < *line); ++next)
            result += *next + newline;
    };
    for (const std::string_view line :
         split(std::string_view(text).substr(0, text.size() - (text.ends_with('\n') ? 1 : 0)),
               '\n')) {
        const std::string_view content = trimmed(line);
        if (content.empty() || content.starts_with('#')) {
            (hasSeenEntry ? comments : result) += text.empty() ? "" : std::string(line) + '\n';
            continue;
        }
        // After a [header], a line would belong to that table.
        addBefore(content.starts_with('[') ? std::nullopt : std::optional(content));
        result += std::exchange(comments, {});
        result += std::string(line) + '\n';
        hasSeenEntry = true;
    }
    addBefore(std::nullopt);
    return result + comments;
}

} // namespace benchtrail
