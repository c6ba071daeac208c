// The only file that includes CLI11, which is slow to compile.

#include "app/cli/Parser.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace benchtrail {
namespace {

void declare(CLI::App &parser, const Argument &argument)
{
    if (bool *const *flag = std::get_if<bool *>(&argument.target)) {
        parser.add_flag(argument.name, **flag, argument.help);
        return;
    }
    CLI::Option *option = nullptr;
    if (std::string *const *text = std::get_if<std::string *>(&argument.target)) {
        option = parser.add_option(argument.name, **text, argument.help);
    } else if (std::optional<int> *const *number =
                   std::get_if<std::optional<int> *>(&argument.target)) {
        option = parser.add_option(argument.name, **number, argument.help)
                     ->check(CLI::Range(0, 1'000'000'000).description(""));
    } else {
        option = parser.add_option(
            argument.name, *std::get<std::vector<std::string> *>(argument.target), argument.help);
        // A repeatable flag takes one value each time, and leaves the next word to the command.
        option->allow_extra_args(!argument.name.starts_with('-'));
    }
    option->type_name(argument.valueName)->required(argument.isRequired);
    if (!argument.choices.empty())
        option->check(CLI::IsMember(argument.choices));
}

} // namespace

std::optional<std::string> parseArguments(const Usage &usage, std::vector<std::string> arguments)
{
    CLI::App parser(usage.summary, "benchtrail " + usage.name);
    parser.footer("Example:\n  " + usage.example);
    for (const Argument &argument : usage.arguments)
        declare(parser, argument);
    try {
        std::ranges::reverse(arguments);
        parser.parse(arguments);
        return std::nullopt;
    } catch (const CLI::CallForHelp &) {
        return parser.help();
    } catch (const CLI::ParseError &error) {
        throw InputError(fmt::format("{}. See `benchtrail {} --help`.", error.what(), usage.name));
    }
}

} // namespace benchtrail
