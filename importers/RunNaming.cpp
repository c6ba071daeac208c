#include "importers/RunNaming.h"

#include "model/results/ProducerId.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

namespace benchtrail {
namespace {

void rename(Result &result, std::string benchmark)
{
    result.family = familyAfterRenaming(result.family, result.benchmark, benchmark);
    result.benchmark = std::move(benchmark);
}

void nameTable(Run &run, const std::string &name)
{
    for (Result &result : run.results)
        rename(result, name + result.benchmark);
    run.isNamedByFile = false;
}

} // namespace

std::string nameOfFile(const std::string &path)
{
    const std::filesystem::path file(path);
    return (file.parent_path() / file.stem()).string();
}

void nameBenchmarks(std::vector<Run> &runs, const std::string &name)
{
    std::set<std::string> names;
    for (const Run &run : runs) {
        for (const Result &result : run.results)
            names.insert(run.suitePrefix + result.benchmark);
    }
    for (Run &run : runs) {
        for (AttachedKernels &kernels : run.kernels)
            kernels.benchmark = name;
        if (run.isNamedByFile) {
            nameTable(run, name);
            continue;
        }
        const auto giveName = [&](Result &result) {
            result.tags.try_emplace(tags::originalName, result.benchmark);
            rename(result, names.size() == 1
                               ? name
                               : fmt::format("{}/{}{}", name, run.suitePrefix, result.benchmark));
        };
        std::ranges::for_each(run.results, giveName);
        for (JobBaseline &baseline : run.baselines)
            std::ranges::for_each(baseline.results, giveName);
        run.suitePrefix.clear();
    }
}

void nameAndFingerprint(Run &run, const InputFile &file, const Mapping &mapping, Warnings &warnings)
{
    const auto id = run.tags.find(tags::producerId);
    run.fingerprint =
        id == run.tags.end()
            ? fingerprintOf(run)
            : digestOf(fingerprintOf({.machine = run.machine, .time = run.time}) + id->second);
    if (!run.suitePrefix.empty()) {
        for (Result &result : run.results)
            result.benchmark.insert(0, run.suitePrefix);
    }
    if (run.isNamedByFile) {
        const std::string name =
            mapping.nameOfTable.empty() ? nameOfFile(file.path) : mapping.nameOfTable;
        nameTable(run, name);
        if (mapping.nameOfNameless.empty()) // in a comparison the name is only a label
            warnings.add(
                "tables that name no benchmark",
                fmt::format("{} names no benchmark, so its rows are stored under {}. If the "
                            "file's name changes between runs, give --benchmark NAME.",
                            file.name, name));
    }
    if (std::ranges::none_of(run.results, &std::string::empty, &Result::benchmark))
        return;

    const std::filesystem::path path(file.path);
    const std::filesystem::path folder =
        path.has_parent_path() || !file.resultsCommit.empty()
            ? path.parent_path()
            : std::filesystem::path(file.name).parent_path().filename();
    const bool isNamedByFolder = path.stem() == "compilation_info" && !folder.empty();
    const std::string name = isNamedByFolder ? folder.string() : nameOfFile(file.path);
    for (Result &result : run.results) {
        if (result.benchmark.empty())
            result.benchmark = name;
    }
    if (isNamedByFolder)
        run.fingerprint = fingerprintOf(run);
    warnings.add("files that name no benchmark",
                 fmt::format("{} names no benchmark, so it is stored as {}. Give --benchmark NAME "
                             "or --path-pattern to join it to its model.",
                             file.name, name));
}

} // namespace benchtrail
