#include "model/config/Config.h"

#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/config/Toml.h"
#include "model/results/Addresses.h"

namespace benchtrail {
namespace {

Rule readRule(const TomlTable &table)
{
    Rule rule{.place = table.place()};
    rule.benchmark = table.text("benchmark").value_or("*");
    rule.metric = table.text("metric").value_or("*");
    rule.machine = table.text("machine").value_or("*");
    rule.relative = table.percentage("relative");
    if (const auto written = table.scalar("absolute")) {
        rule.absolute = parseQuantity(*written);
        if (!rule.absolute || rule.absolute->value < 0 || rule.absolute->unit == "%")
            table.fail("absolute", "must be an amount such as \"0.5 ms\", \"4 KiB\" or 2");
    }
    if (const auto written = table.text("better")) {
        rule.better = parseBetter(*written);
        if (!rule.better)
            table.fail("better", R"(must be "lower", "higher" or "none")");
    }
    if (const auto written = table.text("kind")) {
        if (*written != nameOf(Kind::Exact) && *written != nameOf(Kind::Noisy))
            table.fail("kind", R"(must be "exact" or "noisy")");
        rule.kind = *written == nameOf(Kind::Exact) ? Kind::Exact : Kind::Noisy;
    }
    rule.mute = table.flag("mute");
    return rule;
}

ResultSource readResultSource(const TomlTable &table, const std::filesystem::path &folder)
{
    const std::optional<std::string> path = table.text("path");
    if (!path || path->empty())
        table.fail("path", "must name a file, a folder, a repository or a URL");
    ResultSource source{isUrl(*path) ? *path : (folder / *path).lexically_normal().string(),
                        table.text("ref").value_or("")};
    if (isUrl(*path) && source.ref.empty())
        table.fail("ref", "must name the results branch of that URL");
    source.mapping.format = table.text("format").value_or("");
    source.mapping.pathPattern = table.text("path_pattern").value_or("");
    source.mapping.machine = table.text("machine").value_or("");
    source.mapping.machineFromTag = table.text("machine_from").value_or("");
    source.mapping.benchmark = table.text("benchmark").value_or("");
    return source;
}

TableSettings readTableSettings(const TomlTable &table)
{
    TableSettings settings{table.text("files").value_or("*")};
    for (const auto &[title, text] : table.textsByKey("columns")) {
        const std::optional<ColumnSetting> setting = parseColumnSetting(text);
        if (!setting)
            table.fail("columns", "must give the column " + title
                                      + " one of these roles: " + columnSettingChoices);
        settings.columns[title] = *setting;
    }
    return settings;
}

/// Reads the aliases, and resolves a benchmark that was renamed several times to its last name.
std::map<std::string, std::string> readAliases(const TomlTable &top)
{
    std::map<std::string, std::string> aliases = top.textsByKey("aliases");
    for (auto &[former, present] : aliases) {
        // Every name along the chain is resolved too, so that a long chain is walked only once.
        std::vector<std::string *> chain = {&present};
        for (auto next = aliases.find(present); next != aliases.end();
             next = aliases.find(next->second)) {
            if (chain.size() > aliases.size())
                top.fail("aliases",
                         "form a circle: following the renames of " + former + " never ends");
            chain.push_back(&next->second);
        }
        for (std::string *name : chain)
            *name = *chain.back();
    }
    return aliases;
}

} // namespace

Config readConfig(const std::filesystem::path &file)
{
    return parseConfig(decodeText(readFile(file)), file);
}

Config parseConfig(const std::string &text, const std::filesystem::path &file)
{
    const std::filesystem::path folder = std::filesystem::absolute(file).parent_path();
    const toml::table document = parseToml(text, file);
    const TomlTable top(document,
                        {"name", "synthetic", "source", "main_branch", "release_tags", "goldens",
                         "rules", "aliases", "pins", "results", "commit_url", "team", "formats",
                         "tables", "suites", "kernels", "false_alarm_budget"});

    Config config;
    config.name = top.text("name").value_or("");
    config.isSynthetic = top.flag("synthetic").value_or(false);
    if (const auto source = top.text("source"))
        config.source = (folder / *source).lexically_normal();
    config.mainBranch = top.text("main_branch").value_or("");
    config.releaseTags = top.text("release_tags").value_or(config.releaseTags);
    config.goldens = top.texts("goldens");
    config.commitUrl = top.text("commit_url").value_or("");
    if (!config.commitUrl.empty()
        && (!isWebAddress(config.commitUrl) || !contains(config.commitUrl, "{commit}")))
        top.fail("commit_url", "must begin with https:// and contain {commit}");
    for (const TomlTable &source : top.tables("results", {"path", "ref", "format", "path_pattern",
                                                          "machine", "machine_from", "benchmark"}))
        config.results.push_back(readResultSource(source, folder));
    if (const toml::node *team = top.table().get("team")) {
        const TomlTable table(*team, {"path", "ref"});
        config.team = config.results.emplace_back(readResultSource(table, folder));
        if (config.team->ref.empty())
            table.fail("ref", "must name the team's results branch");
    }
    config.formats = readCustomFormats(top);
    for (const TomlTable &table : top.tables("tables", {"files", "columns"}))
        config.tables.push_back(readTableSettings(table));
    if (const std::optional<double> budget = top.percentage("false_alarm_budget")) {
        if (*budget <= 0 || *budget > 0.5)
            top.fail("false_alarm_budget", R"(must be above "0%" and at most "50%")");
        config.rules.falseAlarmBudget = *budget;
    }
    config.rules.aliases = readAliases(top);
    config.rules.pins = top.textsByKey("pins");
    for (const TomlTable &rule : top.tables("rules", {"benchmark", "metric", "machine", "relative",
                                                      "absolute", "better", "kind", "mute"}))
        config.rules.list.push_back(readRule(rule));
    return config;
}

} // namespace benchtrail
