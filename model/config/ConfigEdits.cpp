#include "model/config/ConfigEdits.h"

#include "model/base/Error.h"
#include "model/base/Text.h"
#include "model/config/Config.h"
#include "model/config/GoldensToml.h"
#include "model/config/Toml.h"
#include "model/results/Numbers.h"
#include "model/results/Units.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace benchtrail {

namespace {

/// Finds a table in a document, or returns null.
using TableFinder = std::function<const toml::table *(const toml::table &document)>;

/// Edits the text in place at the positions that the parser reports, because serialising the parsed
/// TOML would drop its comments.
class TomlEditor
{
public:
    TomlEditor(std::string text, std::filesystem::path file)
        : m_text(std::move(text)), m_file(std::move(file)),
          m_newline(contains(m_text, "\r\n") ? "\r\n" : "\n")
    {
        if (!m_text.empty() && !m_text.ends_with('\n'))
            m_text += m_newline;
    }

    const std::string &text() const { return m_text; }
    bool has(const TableFinder &find) const { return find(parseToml(m_text, m_file)) != nullptr; }

    void append(const std::vector<std::string> &lines)
    {
        m_text += fmt::format("{}{}{}", m_text.empty() ? "" : m_newline, joined(lines, m_newline),
                              m_newline);
    }

    /// An empty value removes the key.
    void set(const TableFinder &find, const std::string &key, const std::string &writtenKey,
             const std::string &value)
    {
        const toml::table document = parseToml(m_text, m_file);
        const toml::table &table = *find(document);
        if (table.is_inline())
            throw InputError(
                fmt::format("{}:{}: a table in braces cannot be edited from the window. Give it a "
                            "[header] of its own, or edit it by hand.",
                            m_file.string(), table.source().begin.line));
        const TomlOffsets offsets(m_text);
        if (const toml::node *node = table.get(key)) {
            const std::size_t begin = offsets.of(node->source().begin);
            const std::size_t end = offsets.of(node->source().end);
            if (value.empty())
                removeKey(m_text.rfind('\n', begin) + 1, end);
            else
                m_text.replace(begin, end - begin, value);
        } else if (!value.empty()) {
            std::size_t last = offsets.of(table.source().begin);
            for (const auto &entry : table)
                last = std::max(last, offsets.of(entry.second.source().end));
            m_text.insert(m_text.find('\n', last) + 1,
                          fmt::format("{} = {}{}", writtenKey, value, m_newline));
        }
    }

private:
    /// Removes a key and its value, but keeps a comment on the same line.
    void removeKey(std::size_t lineStart, std::size_t valueEnd)
    {
        const std::size_t next = m_text.find_first_of("#\n", valueEnd);
        m_text.erase(lineStart, next - lineStart + (m_text[next] == '\n' ? 1 : 0));
    }

    std::string m_text;
    std::filesystem::path m_file;
    std::string m_newline;
};

const toml::table *ruleFor(const toml::table &document, const SeriesKey &key)
{
    const toml::table *last = nullptr;
    if (const toml::array *rules = document["rules"].as_array()) {
        for (const toml::node &node : *rules) {
            const toml::table *rule = node.as_table();
            if (rule && (*rule)["benchmark"] == key.benchmark && (*rule)["metric"] == key.metric
                && (*rule)["machine"] == key.machine)
                last = rule;
        }
    }
    return last;
}

void checkValues(const RuleEdit &edit)
{
    if (!edit.relative.empty() && !parsePercentage(edit.relative))
        throw InputError("Write the relative threshold as a percentage, such as 3%.");
    const std::optional<Quantity> amount = parseQuantity(edit.absolute);
    if (!edit.absolute.empty() && (!amount || amount->value < 0 || amount->unit == "%"))
        throw InputError("Write the absolute threshold as an amount, such as 0.5 ms, 4 KiB or 2.");
}

void editRule(TomlEditor &editor, const RuleEdit &edit, const RuleEdit &before)
{
    const TableFinder find = [&](const toml::table &document) {
        return ruleFor(document, edit.key);
    };
    const auto set = [&](const char *key, bool isChanged, const std::string &value) {
        if (!isChanged)
            return;
        if (!editor.has(find))
            editor.append({"[[rules]]", "benchmark = " + tomlString(edit.key.benchmark),
                           "metric = " + tomlString(edit.key.metric),
                           "machine = " + tomlString(edit.key.machine)});
        editor.set(find, key, key, value);
    };
    const auto quoted = [](std::string_view text) { return text.empty() ? "" : tomlString(text); };
    set("relative", edit.relative != before.relative, quoted(edit.relative));
    set("absolute", edit.absolute != before.absolute, quoted(edit.absolute));
    set("better", edit.better != before.better, quoted(edit.better ? nameOf(*edit.better) : ""));
    set("mute", edit.mute != before.mute, edit.mute ? "true" : "false");
}

void editAliases(TomlEditor &editor, const RuleEdit &edit, const RuleEdit &before)
{
    const TableFinder find = [](const toml::table &document) {
        return document["aliases"].as_table();
    };
    for (const std::string &former : before.formerNames) {
        if (std::ranges::count(edit.formerNames, former) == 0)
            editor.set(find, former, {}, {});
    }
    for (const std::string &former : edit.formerNames) {
        if (std::ranges::count(before.formerNames, former) > 0)
            continue;
        if (!editor.has(find))
            editor.append({"[aliases]"});
        editor.set(find, former, tomlString(former), tomlString(edit.key.benchmark));
    }
}

} // namespace

RuleEdit ruleEditOf(const Rules &rules, const SeriesKey &key)
{
    RuleEdit edit{key};
    for (const Rule &rule : rules.list) {
        if (SeriesKey{rule.benchmark, rule.metric, rule.machine} != key)
            continue;
        edit.relative = rule.relative ? fmt::format("{:g}%", 100 * *rule.relative) : "";
        const DisplayUnit unit =
            rule.absolute ? displayUnit(rule.absolute->value, rule.absolute->unit) : DisplayUnit();
        edit.absolute =
            rule.absolute
                ? trimmed(fmt::format("{:g} {}", rule.absolute->value / unit.size, unit.name))
                : "";
        edit.better = rule.better;
    }
    Series series{.key = key};
    rules.applyTo(series);
    edit.mute = series.isMuted;
    for (const auto &[former, present] : rules.aliases) {
        if (present == key.benchmark)
            edit.formerNames.push_back(former);
    }
    return edit;
}

std::string withRuleEdit(std::string text, const RuleEdit &edit, const std::filesystem::path &file)
{
    checkValues(edit);
    const RuleEdit before = ruleEditOf(parseConfig(text, file).rules, edit.key);
    TomlEditor editor(std::move(text), file);
    editRule(editor, edit, before);
    editAliases(editor, edit, before);
    parseConfig(editor.text(), file);
    return editor.text();
}

std::string withColumnSettings(std::string text, const ColumnSettings &columns,
                               const std::filesystem::path &file)
{
    std::vector<std::string> entries;
    for (const auto &[title, setting] : columns)
        entries.push_back(fmt::format("{} = {}", tomlString(title), tomlString(setting.text())));
    const char *lineEnd = contains(text, "\r\n") ? "\r\n" : "\n";
    text += fmt::format("{1}[[tables]]{0}columns = {{ {2} }}{0}", lineEnd,
                        text.empty() ? "" : lineEnd, joined(entries, ", "));
    parseConfig(text, file);
    return text;
}

} // namespace benchtrail
