#pragma once

#include "app/cli/Console.h"
#include "model/config/Project.h"

#include <memory>
#include <variant>

namespace benchtrail {

enum class ExitCode {
    Done = 0,
    GateTripped = 1,
    BadInput = 2,
    MachineLacks = 3,
    Interrupted = 130
};

/// A flag or, if its name does not start with a dash, a positional argument.
struct Argument
{
    std::string name;
    /// The placeholder that --help shows for the value, such as FILE.
    std::string valueName;
    std::string help;
    std::variant<bool *, std::string *, std::optional<int> *, std::vector<std::string> *> target;
    bool isRequired = false;
    std::vector<std::string> choices;
};

struct Usage
{
    std::string name;
    /// One line, for the list of commands.
    std::string summary;
    /// A paragraph for the command's own help, which explains its terms. It may be empty.
    std::string details;
    std::string example;
    /// The command's own arguments, without --db and --config, which every command has.
    std::vector<Argument> arguments;
};

/// One subcommand. Each has a file under commands/ and a line in Cli.cpp.
class Command
{
public:
    virtual ~Command() = default;

    /// The targets of the arguments point at members of this command. The parser fills them in
    /// before run() is called.
    virtual Usage usage() = 0;
    virtual ExitCode run(const ProjectFiles &files, Console &console) = 0;
};

inline Argument jsonFlag(bool &target)
{
    return {"--json", "", "Print the output as one JSON object", &target};
}

inline Argument benchmarkGlob(std::string &target)
{
    return {"GLOB", "",
            "Include only the benchmarks whose names match this pattern, in which * also matches /",
            &target};
}

} // namespace benchtrail
