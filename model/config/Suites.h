#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace benchtrail {

using Words = std::vector<std::string>;

/// A kernel of the user's own, which `collect hip` runs beside the built-in ones.
struct UserKernel
{
    std::string name;
    std::string file;
    std::string entry;
    /// Another kernel of the file, with the same arguments, whose results it must match.
    std::string reference;
    /// `grid` and `block` are one to three sizes joined by commas: "X,Y,Z".
    std::string grid;
    std::string block;
    Words arguments;
};

struct IreeSettings
{
    /// A suite has either `model`, an MLIR file, or `tests`, IREE's benchmark JSON files. Tests
    /// need `modules`, the folder of their compiled modules, and must have all of the `markers` to
    /// be run.
    std::string model;
    Words tests;
    std::string modules;
    Words markers;
    /// The folder of IREE's programs. If empty, they are searched for on the PATH.
    std::string tools;
    Words compileFlags;
    /// If empty, the model is compiled but not run.
    std::string device;
    std::string function;
    Words inputs;
    Words runFlags;
};

struct Suite
{
    enum class Type { Hip, Iree, Command };

    std::string name;
    Type type = Type::Command;
    /// The name of the suite's only benchmark, or a prefix if it has several.
    std::string benchmark;
    Words command;
    /// The file that the command writes its results to, unless it uses {output} or standard output.
    std::string output;
    std::string format;
    IreeSettings iree;
    std::vector<UserKernel> kernels;
    /// The targets to compile for. Compiling needs no GPU.
    Words targets;

    /// Files or folders that `prepare` builds, whose kernels are read.
    Words binaries;
    /// The command that builds or fetches a revision, for `ab` and `bisect`.
    Words prepare;
    Words launcher;
    /// The path of benchtrail-hip on the machine where the launcher runs it. If empty, the local
    /// path.
    std::string worker;
    /// The index of the GPU to use. If empty, the first GPU is used, if there is one.
    std::optional<int> gpu;
    bool usesGpu = true;
    double timeLimit = 600;
    int retries = 0;
    std::map<std::string, std::string> pinFiles;
    std::map<std::string, Words> pinCommands;
};

/// Returns the built-in suite `hip`, then the suites of the config, which need not exist. Reading
/// them runs no command.
std::vector<Suite> readSuites(const std::filesystem::path &configFile);
std::vector<Suite> parseSuites(const std::string &text, const std::filesystem::path &configFile);

/// Throws an InputError that lists the known suites if none has this name.
Suite suiteNamed(const std::vector<Suite> &suites, const std::string &name);

/// Reads "90 s", "10 min", "2 h", or a number of seconds.
std::optional<double> parseDuration(std::string_view text);

} // namespace benchtrail
