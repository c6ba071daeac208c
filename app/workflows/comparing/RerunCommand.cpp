#include "app/workflows/comparing/RerunCommand.h"

#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace benchtrail {

namespace fs = std::filesystem;

namespace {

bool leavesFolder(const fs::path &path)
{
    return path.is_absolute() || path == "-" || path.lexically_normal().string().starts_with("..");
}

/// Goldens are checked in, so a path relative to the project works in every checkout.
std::string goldenFlags(const CompareRequest &request, const Project &project)
{
    std::string flags;
    for (const std::string &given : request.goldens) {
        const fs::path path = given;
        const fs::path inProject = fs::proximate(path, project.root);
        flags += " --goldens "
                 + shellQuoted(
                     (path.is_absolute() && !leavesFolder(inProject) ? inProject : path).string());
    }
    return flags;
}

bool needsJobFiles(const CompareRequest &request, const Head &head)
{
    std::vector<fs::path> files;
    std::error_code missing;
    if (head.isFile)
        files.emplace_back(request.head);
    if (request.base == "-" || fs::exists(request.base, missing))
        files.emplace_back(request.base);
    for (const LabelledFile &file : request.baseFiles)
        files.push_back(file.path);
    for (const auto *kernels : {&request.kernels, &request.baseKernels}) {
        for (const KernelFile &file : *kernels)
            files.push_back(file.path);
    }
    // A user who compares two files in their own folder still has those files for a rerun.
    const bool isOfJob =
        !request.mapping.commit.empty() || (request.base.empty() && !request.across);
    return !files.empty() && (isOfJob || std::ranges::any_of(files, leavesFolder));
}

std::string kernelFlags(std::string_view flag, std::span<const KernelFile> files)
{
    std::string flags;
    for (const KernelFile &file : files)
        flags += fmt::format(
            " {} {}", flag,
            shellQuoted(file.benchmark + (file.benchmark.empty() ? "" : "=") + file.path.string()));
    return flags;
}

std::string rerunCommand(const CompareRequest &request, const Head &head, bool isRelease)
{
    std::string command = "benchtrail compare ";
    if (!request.base.empty())
        command += shellQuoted(request.base) + " ";
    command += shellQuoted(head.isFile || isRelease ? request.head : head.commit.name);
    for (const Against against : request.against)
        command += fmt::format(" --against {}", nameOf(against));
    for (const LabelledFile &file : request.baseFiles)
        command += " --base " + shellQuoted(fmt::format("{}={}", file.label, file.path.string()));
    if (request.across)
        command += " --across " + shellQuoted(request.across->text());
    if (!request.targetBranch.empty())
        command += " --target-branch " + shellQuoted(request.targetBranch);
    Mapping mapping = request.mapping;
    if (!mapping.commit.empty())
        mapping.commit = head.commit.name; // "HEAD" would differ in another checkout
    return command + mapping.asFlags() + kernelFlags("--kernels", request.kernels)
           + kernelFlags("--base-kernels", request.baseKernels);
}

} // namespace

void addRerunCommand(Report &report, const CompareRequest &request, const Head &head,
                     bool isRelease, const Project &project)
{
    report.acceptFlags = goldenFlags(request, project);
    report.rerunCommand = rerunCommand(request, head, isRelease) + report.acceptFlags;
    report.rerunNeedsJobFiles = needsJobFiles(request, head);
}

} // namespace benchtrail
