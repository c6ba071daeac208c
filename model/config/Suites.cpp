#include "model/config/Suites.h"

#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/base/Spelling.h"
#include "model/base/Text.h"
#include "model/config/Toml.h"
#include "model/results/Units.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace benchtrail {

namespace {

std::optional<int> countAt(const TomlTable &table, std::string_view key)
{
    const std::optional<std::string> text = table.scalar(key);
    if (!text)
        return std::nullopt;
    const double number = parseNumber(*text).value_or(-1);
    if (!(number >= 0 && number <= 1000) || number != std::floor(number))
        table.fail(key, "must be a whole number from 0 to 1000");
    return static_cast<int>(number);
}

Words commandAt(const TomlTable &table, std::string_view key)
{
    const toml::node *node = table.table().get(key);
    Words words = table.texts(key);
    if (node && (!node->is_array() || words.empty() || words.front().empty()))
        table.fail(key, R"(must be a list of words, such as ["make", "-j8"]; no shell reads it)");
    return words;
}

std::string required(const TomlTable &table, std::string_view key)
{
    std::string text = table.text(key).value_or("");
    if (text.empty())
        table.fail(key, "is required");
    return text;
}

std::string extentAt(const TomlTable &table, std::string_view key)
{
    Words numbers;
    const toml::array *list = table.table().get_as<toml::array>(key);
    for (std::size_t i = 0; list && i < list->size(); ++i) {
        // toml++ would cast a float of any size to an integer.
        if (const auto number = (*list)[i].value_exact<std::int64_t>(); number > 0)
            numbers.push_back(std::to_string(*number));
    }
    if (numbers.empty() || numbers.size() != list->size() || numbers.size() > 3)
        table.fail(key, "must be a list of one to three positive numbers, such as [256]");
    return joined(numbers, ",");
}

UserKernel readKernel(const TomlTable &table)
{
    const std::string entry = required(table, "entry");
    UserKernel kernel{table.text("name").value_or(entry),
                      required(table, "file"),
                      entry,
                      table.text("reference").value_or(""),
                      extentAt(table, "grid"),
                      extentAt(table, "block"),
                      table.texts("arguments")};
    for (const std::string &argument : kernel.arguments) {
        const std::vector<std::string_view> parts = split(argument, ':');
        if (parts.size() != 2 || !parseNumber(parts[1])
            || (parts[0] != "in" && parts[0] != "out" && parts[0] != "int" && parts[0] != "float"))
            table.fail("arguments",
                       fmt::format(
                           "has \"{}\"; each must be in:COUNT, out:COUNT, int:VALUE or float:VALUE",
                           argument));
    }
    return kernel;
}

void readRunning(const TomlTable &table, Suite &suite)
{
    suite.prepare = commandAt(table, "prepare");
    suite.launcher = commandAt(table, "launcher");
    suite.worker = table.text("worker").value_or("");
    suite.usesGpu = table.scalar("gpu") != "none";
    suite.gpu = suite.usesGpu ? countAt(table, "gpu") : std::nullopt;
    suite.retries = countAt(table, "retries").value_or(0);
    if (const std::optional<std::string> text = table.scalar("timeout")) {
        if (!parseDuration(*text))
            table.fail("timeout", R"(must be a duration such as "90 s", "10 min" or "2 h")");
        suite.timeLimit = *parseDuration(*text);
    }
    suite.pinFiles = table.textsByKey("pin_files");
    if (const toml::node *node = table.table().get("pin_commands")) {
        const TomlTable commands(*node, {});
        for (const auto &entry : commands.table())
            suite.pinCommands.emplace(entry.first.str(), commandAt(commands, entry.first.str()));
    }
}

Suite readSuite(const TomlTable &table)
{
    const auto text = [&](std::string_view key) { return table.text(key).value_or(""); };
    Suite suite{.name = required(table, "name"),
                .benchmark = text("benchmark"),
                .command = commandAt(table, "command"),
                .output = text("output"),
                .format = text("format"),
                .iree = {text("model"), table.texts("tests"), text("modules"),
                         table.texts("markers"), text("tools"), table.texts("compile_flags"),
                         text("device"), table.text("function").value_or("main"),
                         table.texts("inputs"), table.texts("run_flags")}};
    suite.targets = table.texts("targets");
    suite.binaries = table.texts("binaries");
    readRunning(table, suite);
    const bool isHip = suite.name == "hip";
    const std::array<bool, 4> kinds = {isHip, !suite.command.empty(), !suite.iree.model.empty(),
                                       !suite.iree.tests.empty()};
    if (std::ranges::count(kinds, true) != 1)
        table.fail("name",
                   isHip ? "is hip, the built-in suite, which takes no command, model or tests"
                         : "names a suite that needs exactly one of command, model and tests");
    if (!suite.iree.tests.empty() && (suite.iree.modules.empty() || suite.iree.device.empty()))
        table.fail("tests",
                   R"(also needs "modules" (the folder of compiled modules) and "device")");
    if (!suite.iree.model.empty() && suite.targets.empty() && suite.iree.device.empty())
        table.fail("model", R"(needs targets, such as ["gfx942"], or a device, such as "hip")");
    suite.type = isHip                   ? Suite::Type::Hip
                 : suite.command.empty() ? Suite::Type::Iree
                                         : Suite::Type::Command;
    return suite;
}

} // namespace

std::vector<Suite> readSuites(const std::filesystem::path &configFile)
{
    return parseSuites(std::filesystem::exists(configFile) ? decodeText(readFile(configFile)) : "",
                       configFile);
}

std::vector<Suite> parseSuites(const std::string &text, const std::filesystem::path &configFile)
{
    std::vector<Suite> suites = {{.name = "hip", .type = Suite::Type::Hip}};
    const toml::table document = parseToml(text, configFile);
    const TomlTable top(document, {});
    Words names;
    for (const TomlTable &table : top.tables(
             "suites", {"name",          "benchmark", "command",   "output",       "format",
                        "model",         "tests",     "modules",   "markers",      "tools",
                        "compile_flags", "device",    "function",  "inputs",       "run_flags",
                        "targets",       "prepare",   "launcher",  "worker",       "gpu",
                        "timeout",       "retries",   "pin_files", "pin_commands", "binaries"})) {
        Suite suite = readSuite(table);
        if (std::ranges::count(names, suite.name) > 0)
            table.fail("name", "is already used by an earlier suite");
        names.push_back(suite.name);
        (suite.type == Suite::Type::Hip ? suites.front() : suites.emplace_back()) = suite;
    }
    for (const TomlTable &table : top.tables(
             "kernels", {"name", "file", "entry", "reference", "grid", "block", "arguments"}))
        suites.front().kernels.push_back(readKernel(table));
    return suites;
}

Suite suiteNamed(const std::vector<Suite> &suites, const std::string &name)
{
    Words names;
    for (const Suite &suite : suites) {
        if (suite.name == name)
            return suite;
        names.push_back(suite.name);
    }
    throw InputError(fmt::format("{} The suites are: {}. Add one under [[suites]] in the config.",
                                 name.empty()
                                     ? "Name a suite."
                                     : "There is no suite " + name + "." + didYouMean(name, names),
                                 joined(names, ", ")));
}

std::optional<double> parseDuration(std::string_view text)
{
    const std::optional<Quantity> amount = parseQuantity(text);
    const double seconds =
        amount && (amount->unit.empty() || amount->unit == units::seconds) ? amount->value : 0;
    return seconds > 0 && seconds < 1e9 ? std::optional(seconds) : std::nullopt;
}

} // namespace benchtrail
