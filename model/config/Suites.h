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
    /// "X,Y,Z".
    std::string grid;
    std::string block;
    Words arguments;
};

struct IreeSettings
{
    /// The MLIR file. Or IREE's benchmark JSON, with the folder of its compiled modules.
    std::string model;
    Words tests;
    std::string modules;
    Words markers;
    /// The folder of IREE's programs; empty for the PATH.
    std::string tools;
    Words compileFlags;
    /// Empty to compile only.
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
    /// Names the only benchmark, or prefixes the several.
    std::string benchmark;
    Words command;
    /// The file that the command writes, if not {output} or its standard output.
    std::string output;
    std::string format;
    IreeSettings iree;
    std::vector<UserKernel> kernels;
    /// What to compile for, which takes no GPU.
    Words targets;

    /// Files or folders that `prepare` builds, whose kernels are read.
    Words binaries;
    /// Builds or fetches a revision, for A/B and bisection.
    Words prepare;
    Words launcher;
    /// benchtrail-hip where the launcher leads; empty for the same path as here.
    std::string worker;
    /// With none, the first GPU if there is one.
    std::optional<int> gpu;
    bool usesGpu = true;
    double timeLimit = 600;
    int retries = 0;
    std::map<std::string, std::string> pinFiles;
    std::map<std::string, Words> pinCommands;
};

/// Those of the config, which need not exist, after the built-in suite `hip`. It runs nothing.
std::vector<Suite> readSuites(const std::filesystem::path &configFile);
std::vector<Suite> parseSuites(const std::string &text, const std::filesystem::path &configFile);

/// Throws InputError, with the names that there are.
Suite suiteNamed(const std::vector<Suite> &suites, const std::string &name);

/// Reads "90 s", "10 min", "2 h", or a number of seconds.
std::optional<double> parseDuration(std::string_view text);

} // namespace benchtrail
