#include "model/config/Config.h"

#include "model/Files.h"
#include "model/config/Toml.h"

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
    return rule;
}

/// Follows a benchmark that was renamed twice to its last name.
std::map<std::string, std::string> readAliases(const TomlTable &top)
{
    const std::map<std::string, std::string> written = top.textsByKey("aliases");
    std::map<std::string, std::string> aliases = written;
    for (auto &[former, present] : aliases) {
        for (std::size_t hops = 0; written.contains(present); ++hops) {
            if (hops > written.size())
                top.fail("aliases", "go round in a circle from " + former);
            present = written.at(present);
        }
    }
    return aliases;
}

} // namespace

Config readConfig(const std::filesystem::path &file)
{
    const toml::table document = parseToml(decodeText(readFile(file)), file);
    const TomlTable top(document, {"name", "synthetic", "source", "main_branch", "release_tags",
                                   "goldens", "rules", "aliases", "pins"});

    Config config;
    config.name = top.text("name").value_or("");
    config.isSynthetic = top.flag("synthetic").value_or(false);
    if (const auto source = top.text("source"))
        config.source =
            (std::filesystem::absolute(file).parent_path() / *source).lexically_normal();
    config.mainBranch = top.text("main_branch").value_or("");
    config.releaseTags = top.text("release_tags").value_or(config.releaseTags);
    config.goldens = top.texts("goldens");
    config.rules.aliases = readAliases(top);
    config.rules.pins = top.textsByKey("pins");
    for (const TomlTable &rule : top.tables(
             "rules", {"benchmark", "metric", "machine", "relative", "absolute", "better", "kind"}))
        config.rules.list.push_back(readRule(rule));
    return config;
}

} // namespace benchtrail
