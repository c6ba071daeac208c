// The only file that includes CLI11, which is slow to compile.

#include "app/cli/Parser.h"
#include "model/base/Spelling.h"
#include "model/base/Text.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <map>

namespace benchtrail {
namespace {

/// CLI11 does not wrap text. These widths keep every line of help within 100 columns, since the
/// help of an argument is indented by 30.
constexpr std::size_t widthOfDetails = 94;
constexpr std::size_t widthOfArgumentHelp = 64;

/// Breaks each line of `text` between words, so that it has at most `width` characters.
std::string wrappedHelp(std::string text, std::size_t width)
{
    std::size_t lineStart = 0;
    std::size_t lastSpace = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\n') {
            lineStart = i + 1;
            continue;
        }
        if (text[i] == ' ')
            lastSpace = i;
        if (i - lineStart >= width && lastSpace > lineStart) {
            text[lastSpace] = '\n';
            lineStart = lastSpace + 1;
        }
    }
    return text;
}

void declare(CLI::App &parser, const Argument &argument)
{
    const std::string help = wrappedHelp(argument.help, widthOfArgumentHelp);
    if (bool *const *flag = std::get_if<bool *>(&argument.target)) {
        parser.add_flag(argument.name, **flag, help);
        return;
    }
    CLI::Option *option = nullptr;
    if (std::string *const *text = std::get_if<std::string *>(&argument.target)) {
        option = parser.add_option(argument.name, **text, help);
    } else if (std::optional<int> *const *number =
                   std::get_if<std::optional<int> *>(&argument.target)) {
        option = parser.add_option(argument.name, **number, help)
                     ->check(CLI::Range(0, 1'000'000'000).description(""));
    } else {
        option = parser.add_option(argument.name,
                                   *std::get<std::vector<std::string> *>(argument.target), help);
        // A repeatable flag takes one value each time, and leaves the next word to the command.
        option->allow_extra_args(!argument.name.starts_with('-'));
    }
    option->type_name(argument.valueName)->required(argument.isRequired);
    if (!argument.choices.empty())
        option->check(CLI::IsMember(argument.choices));
}

/// Suggests the right spelling of the first unknown flag, or of a value that is not among its
/// flag's choices. Returns an empty string if there is no suggestion.
std::string spellingHint(const Usage &usage, const std::vector<std::string> &arguments)
{
    std::vector<std::string> flags = {"--help"};
    std::map<std::string, const Argument *> byFlag;
    for (const Argument &argument : usage.arguments) {
        for (const std::string_view name : split(argument.name, ',')) {
            if (name.starts_with("--"))
                byFlag[flags.emplace_back(name)] = &argument;
        }
    }
    for (auto word = arguments.begin(); word != arguments.end() && *word != "--"; ++word) {
        const std::string flag = word->substr(0, word->find('='));
        const auto known = byFlag.find(flag);
        if (known == byFlag.end() && flag.starts_with('-') && flag.size() > 2 && !parseNumber(flag))
            return didYouMean(flag, flags);
        if (known == byFlag.end() || (flag == *word && word + 1 == arguments.end()))
            continue;
        const std::string value = flag == *word ? *(word + 1) : word->substr(flag.size() + 1);
        const std::vector<std::string> &choices = known->second->choices;
        if (!choices.empty() && std::ranges::count(choices, value) == 0)
            return didYouMean(value, choices);
    }
    return {};
}

} // namespace

std::optional<std::string> parseArguments(const Usage &usage,
                                          const std::vector<std::string> &arguments)
{
    std::string description = usage.summary;
    if (!usage.details.empty())
        description += "\n\n" + wrappedHelp(usage.details, widthOfDetails) + "\n";
    CLI::App parser(description, "benchtrail " + usage.name);
    parser.footer("Example:\n  " + usage.example);
    for (const Argument &argument : usage.arguments)
        declare(parser, argument);
    try {
        parser.parse(std::vector(arguments.rbegin(), arguments.rend()));
        return std::nullopt;
    } catch (const CLI::CallForHelp &) {
        return parser.help();
    } catch (const CLI::ParseError &error) {
        throw InputError(fmt::format("{}.{} See `benchtrail {} --help`.", error.what(),
                                     spellingHint(usage, arguments), usage.name));
    }
}

} // namespace benchtrail
