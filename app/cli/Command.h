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

/// A flag, or with no dashes in its name a positional argument.
struct Argument
{
    std::string name;
    /// What --help calls its value.
    std::string valueName;
    std::string help;
    std::variant<bool *, std::string *, std::optional<int> *, std::vector<std::string> *> target;
    bool isRequired = false;
    std::vector<std::string> choices;
};

struct Usage
{
    std::string name;
    std::string summary;
    std::string example;
    /// Apart from --db and --config, which every command has.
    std::vector<Argument> arguments;
};

/// One subcommand. Each has a file under commands/ and a line in Cli.cpp.
class Command
{
public:
    virtual ~Command() = default;

    /// The arguments point into the command, and are filled in before run().
    virtual Usage usage() = 0;
    virtual ExitCode run(const ProjectFiles &files, Console &console) = 0;
};

inline Argument jsonFlag(bool &target)
{
    return {"--json", "", "Print one JSON object", &target};
}

} // namespace benchtrail
