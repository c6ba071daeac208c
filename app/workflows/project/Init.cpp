#include "app/workflows/project/Init.h"

#include "app/workflows/importing/Preview.h"
#include "app/workflows/project/Survey.h"
#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/base/FolderLock.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace benchtrail {

namespace fs = std::filesystem;

namespace {

constexpr const char *exampleRule = R"(
# Noise is measured, so most projects need no rule. For each setting, the last matching rule wins.
# [[rules]]
# benchmark = "sdxl/*"
# metric = "latency"
# relative = "3%"

# How `collect`, `ab` and `bisect` build and measure a revision.
# [[suites]]
# name = "models"
# prepare = ["{project}/build.sh", "{tree}", "{build}"]
# command = ["{build}/bench", "--benchmark_out={output}"]
)";

/// True for the place where goldens are looked for when the config names none.
bool isUsualPlace(std::string_view goldens)
{
    return goldens.starts_with("tests/external/iree-test-suites");
}

std::string goldensSection(const Survey &survey, InitSummary &summary)
{
    std::vector<std::string> quoted;
    for (const std::string &path : survey.goldens) {
        quoted.push_back(jsonString(path));
        summary.found.push_back("IREE's goldens in " + path);
    }
    const std::string comment = "\n# IREE's golden files, if they are not where IREE keeps them.\n";
    if (std::ranges::all_of(survey.goldens, isUsualPlace))
        return comment + "# goldens = [\"ci/goldens\"]\n";
    return fmt::format("{}goldens = [{}]\n", comment, joined(quoted, ", "));
}

std::string patternLine(const std::string &pattern, std::string_view prefix = {})
{
    return pattern.empty() ? "" : fmt::format("{}path_pattern = {}\n", prefix, jsonString(pattern));
}

std::string layoutNote(const std::string &pattern)
{
    return pattern.empty() ? "" : ", which seem to be laid out as " + pattern;
}

std::string resultsSection(const Survey &survey, InitSummary &summary)
{
    std::string text =
        "\n# What `benchtrail sync` reads: files, folders, or with ref a branch of a repository or "
        "URL.\n# Each also takes format, path_pattern, machine, machine_from and benchmark.\n";
    for (const std::string &branch : survey.resultsBranches) {
        text += fmt::format("[[results]]\npath = \".\"\nref = {}\n{}\n", jsonString(branch),
                            patternLine(survey.patternsOfBranches.at(branch)));
        summary.found.push_back("results on the branch " + branch
                                + layoutNote(survey.patternsOfBranches.at(branch)));
    }
    for (const auto &[path, pattern] : survey.results) {
        // In a repository, folders with other names probably hold test samples.
        const bool isUsed = !survey.isRepository || isNamedLikeResults(path);
        text += fmt::format("{0}[[results]]\n{0}path = {1}\n{2}\n", isUsed ? "" : "# ",
                            jsonString(path), patternLine(pattern, isUsed ? "" : "# "));
        summary.found.push_back(fmt::format("results in {}{}", path,
                                            isUsed ? layoutNote(pattern) : " (commented out)"));
    }
    if (survey.resultsBranches.empty() && survey.results.empty())
        text += "# [[results]]\n# path = \"nightly\"\n# path_pattern = "
                "\"{machine}/{commit}/*.json\"\n\n";
    return text;
}

std::string pinsSection(const Survey &survey, InitSummary &summary)
{
    std::string text =
        "# Each line names a dependency and the file or submodule that pins its version.\n"
        "# Runs state the version that they were built with as --tag NAME=VERSION.\n[pins]\n";
    for (const auto &[tag, path] : survey.pins) {
        // Enable only LLVM pins, because most submodules do not affect performance.
        const bool isUsed = contains(tag, "llvm");
        const bool isBare = std::ranges::all_of(
            tag, [](char c) { return isLetter(c) || isDigit(c) || c == '-' || c == '_'; });
        text += fmt::format("{}{} = {}\n", isUsed ? "" : "# ", isBare ? tag : jsonString(tag),
                            jsonString(path));
        if (isUsed)
            summary.found.push_back(fmt::format("the pin {} in {}", tag, path));
    }
    return survey.pins.empty() ? text + "# llvm = \"third_party/llvm-project\"\n" : text;
}

void refuseExisting(const fs::path &configFile)
{
    if (fs::exists(configFile))
        throw InputError(configFile.string()
                         + ": there is a config already. Edit it, or remove it to start again.");
}

} // namespace

InitSummary initProject(const fs::path &configFile, Progress &progress)
{
    refuseExisting(configFile);
    const fs::path folder = realFolderOf(configFile);
    const Survey survey = surveyFolder(folder, progress);
    InitSummary summary{configFile};
    std::string text =
        fmt::format("# Every setting is optional. Paths are relative to this file.\nname = {}\n\n# "
                    "The repository that is built, which gives commits their order.\n{}source = "
                    "\".\"\n# main_branch = \"develop\"\n",
                    jsonString(folder.filename().string()), survey.isRepository ? "" : "# ");
    if (survey.isRepository)
        summary.found.emplace_back("the source repository");
    text += goldensSection(survey, summary);
    text += resultsSection(survey, summary);
    text += pinsSection(survey, summary);
    // Check again, since another process may have written a config during the survey.
    const FolderLock lock(folder, progress);
    refuseExisting(configFile);
    writeFile(configFile, decodeText(text + exampleRule));
    return summary;
}

} // namespace benchtrail
