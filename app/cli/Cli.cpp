#include "app/cli/Cli.h"

#include "app/cli/Parser.h"
#include "model/base/Spelling.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {

std::unique_ptr<Command> makeOpenCommand();
std::unique_ptr<Command> makeDemoCommand();
std::unique_ptr<Command> makeInitCommand();
std::unique_ptr<Command> makeImportCommand();
std::unique_ptr<Command> makeSyncCommand();
std::unique_ptr<Command> makeForgetCommand();
std::unique_ptr<Command> makeSeriesCommand();
std::unique_ptr<Command> makeExportCommand();
std::unique_ptr<Command> makeFindingsCommand();
std::unique_ptr<Command> makeCompareCommand();
std::unique_ptr<Command> makeKernelsCommand();
std::unique_ptr<Command> makeExplainCommand();
std::unique_ptr<Command> makeBacktestCommand();
std::unique_ptr<Command> makePlotCommand();
std::unique_ptr<Command> makeGoldensCommand();
std::unique_ptr<Command> makeAcceptCommand();
std::unique_ptr<Command> makeTriageCommand();
std::unique_ptr<Command> makePublishCommand();
std::unique_ptr<Command> makeDoctorCommand();
std::unique_ptr<Command> makeCiCommand();
std::unique_ptr<Command> makeSweepCommand();
std::unique_ptr<Command> makeSiteCommand();
std::unique_ptr<Command> makeCollectCommand();
std::unique_ptr<Command> makeAbCommand();
std::unique_ptr<Command> makeBisectCommand();

namespace {

using Commands = std::vector<std::unique_ptr<Command>>;

struct CommandGroup
{
    std::string title;
    std::vector<std::unique_ptr<Command> (*)()> makers;
};

std::vector<CommandGroup> commandGroups()
{
    return {{"Start here", {makeDemoCommand, makeCompareCommand, makeImportCommand}},
            {"Look at the history",
             {makeOpenCommand, makeFindingsCommand, makeSeriesCommand, makeExportCommand,
              makePlotCommand, makeSweepCommand, makeSiteCommand}},
            {"Find the cause", {makeExplainCommand, makeKernelsCommand, makeTriageCommand}},
            {"Check pull requests",
             {makeCiCommand, makeGoldensCommand, makeAcceptCommand, makeBacktestCommand}},
            {"Measure", {makeCollectCommand, makeAbCommand, makeBisectCommand}},
            {"Set up and maintain a project",
             {makeInitCommand, makeSyncCommand, makePublishCommand, makeForgetCommand,
              makeDoctorCommand}}};
}

Commands makeCommands()
{
    Commands commands;
    for (const CommandGroup &group : commandGroups()) {
        for (const auto make : group.makers)
            commands.push_back(make());
    }
    return commands;
}

std::string generalHelp()
{
    std::string help = fmt::format("{}\n\nUsage: benchtrail [COMMAND] [ARGUMENT...]\n", tagline);
    for (const CommandGroup &group : commandGroups()) {
        help += fmt::format("\n{}:\n", group.title);
        for (const auto make : group.makers) {
            const Usage usage = make()->usage();
            help += fmt::format("  {:<10}{}\n", usage.name, usage.summary);
        }
    }
    return help
           + "\nWith no command, the window opens. `benchtrail COMMAND --help` explains a "
             "command\nand its flags.\n\nExample:\n  benchtrail demo\n";
}

/// Removes the command's name from the arguments, and returns that command. If the arguments are
/// empty or start with a path or a flag, the command is `open`.
std::unique_ptr<Command> takeCommand(std::vector<std::string> &arguments)
{
    const std::string first = arguments.empty() ? "" : arguments.front();
    std::vector<std::string> names = {"--help", "--version"};
    for (std::unique_ptr<Command> &command : makeCommands()) {
        if (names.emplace_back(command->usage().name) == first) {
            arguments.erase(arguments.begin());
            return std::move(command);
        }
    }
    std::error_code missing;
    const bool isFlagOfOpen =
        first.starts_with('-') && !nearestName(first, std::span(names).first(2));
    if (first.empty() || isFlagOfOpen || std::filesystem::exists(first, missing))
        return makeOpenCommand();
    throw InputError(
        fmt::format("\"{}\" is neither a command nor a path.{} See `benchtrail --help`.", first,
                    didYouMean(first, names)));
}

struct NamedFiles
{
    std::string database;
    std::string config;
};

Usage usageOf(Command &command, NamedFiles &files)
{
    Usage usage = command.usage();
    usage.arguments.push_back(
        {"--db", "FILE",
         "The database file. The default is .benchtrail/results.db in the project's folder",
         &files.database});
    usage.arguments.push_back({"--config", "FILE",
                               "The config file. The default is the benchtrail.toml in the current "
                               "folder or the nearest folder above it",
                               &files.config});
    return usage;
}

ExitCode dispatch(std::vector<std::string> arguments, Console &console)
{
    if (arguments.size() == 2 && arguments.front() == "help")
        arguments = {arguments.back(), "--help"};
    const std::string first = arguments.empty() ? "" : arguments.front();
    if (first == "--help" || first == "-h" || first == "help" || first == "--version") {
        console.out() << (first == "--version" ? fmt::format("benchtrail {}\n", versionText())
                                               : generalHelp());
        return ExitCode::Done;
    }

    const std::unique_ptr<Command> command = takeCommand(arguments);
    NamedFiles files;
    const Usage usage = usageOf(*command, files);
    if (const std::optional<std::string> help = parseArguments(usage, arguments)) {
        console.out() << *help;
        return ExitCode::Done;
    }
    return command->run({files.database, files.config}, console);
}

std::string describe(const std::filesystem::filesystem_error &error)
{
    return error.path1().empty()
               ? error.what()
               : fmt::format("{}: {}", error.path1().string(), error.code().message());
}

} // namespace

void forEachUsage(const std::function<void(const Usage &)> &visit)
{
    NamedFiles files;
    for (const std::unique_ptr<Command> &command : makeCommands())
        visit(usageOf(*command, files));
}

ExitCode runCli(std::vector<std::string> arguments, Console &console)
{
    const auto fail = [&](const std::exception &error, ExitCode code) {
        console.error(error.what());
        return code;
    };
    try {
        const ExitCode code = dispatch(std::move(arguments), console);
        console.flush();
        return code;
    } catch (const Cancelled &stop) {
        console.note(stop.what());
        return ExitCode::Interrupted;
    } catch (const MachineError &error) {
        return fail(error, ExitCode::MachineLacks);
    } catch (const std::filesystem::filesystem_error &error) {
        return fail(MachineError(describe(error)), ExitCode::MachineLacks);
    } catch (const std::system_error &error) {
        return fail(error, ExitCode::MachineLacks);
    } catch (const std::bad_alloc &) {
        return fail(MachineError("There is not enough memory."), ExitCode::MachineLacks);
    } catch (const std::exception &error) {
        return fail(error, ExitCode::BadInput);
    }
}

} // namespace benchtrail
