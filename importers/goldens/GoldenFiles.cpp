#include "importers/goldens/GoldenFiles.h"

#include "importers/files/Folder.h"
#include "importers/goldens/IreeGoldens.h"
#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/config/GoldensToml.h"

#include <fmt/format.h>

namespace benchtrail {
namespace fs = std::filesystem;
namespace {

/// benchtrail's own file comes first, so its golden wins over IREE's for the same series.
std::vector<std::string> goldenPaths(const Config &config)
{
    if (config.goldens.empty()) {
        return {goldensFileName, "tests/external/iree-test-suites/sharktank_models/benchmarks",
                "tests/external/iree-test-suites/torch_models",
                "tests/external/iree-test-suites/torch_ops",
                ".github/workflows/pkgci_regression_test.yml"};
    }
    std::vector<std::string> paths = {goldensFileName};
    paths.insert(paths.end(), config.goldens.begin(), config.goldens.end());
    return paths;
}

bool mayHoldGoldens(std::string_view path)
{
    return path.ends_with(".json") || path.ends_with(".yml") || path.ends_with(".yaml");
}

void addFile(Goldens &goldens, const std::string &path, const std::string &bytes,
             const Rules &rules)
{
    for (Golden &golden : readGoldenFile(path, bytes)) {
        // In benchtrail's own file, a suite's name as a prefix restricts the golden to that suite.
        for (const std::string suite : {ireeSuites::sharktank, ireeSuites::torchModels}) {
            if (golden.suite.empty() && golden.key.benchmark.starts_with(suite + "/")) {
                golden.suite = suite;
                golden.key.benchmark.erase(0, suite.size() + 1);
            }
        }
        golden.key.benchmark = rules.presentName(golden.key.benchmark);
        goldens.add(std::move(golden));
    }
}

} // namespace

std::vector<Golden> readGoldenFile(const std::string &path, const std::string &bytes)
{
    if (path.ends_with(".toml"))
        return readGoldensToml(decodeText(bytes), path);
    if (!path.ends_with(".json"))
        return readIreeFlagGoldens({path, decodeText(bytes)});
    const ResultFile file(path, bytes);
    return contains(file.text, "\"golden_") ? readIreeJsonGoldens(file) : std::vector<Golden>();
}

Goldens loadGoldens(const Project &project)
{
    Goldens goldens;
    for (const std::string &path : goldenPaths(project.config)) {
        const fs::path full = (project.root / path).lexically_normal();
        if (fs::is_directory(full)) {
            Warnings unreadable;
            for (const fs::path &file : listFiles(full, unreadable)) {
                if (mayHoldGoldens(file.string()))
                    addFile(goldens, file.lexically_relative(project.root).string(), readFile(file),
                            project.config.rules);
            }
            if (!unreadable.messages().empty())
                throw InputError(unreadable.messages().front());
        } else if (fs::exists(full)) {
            addFile(goldens, full.lexically_relative(project.root).string(), readFile(full),
                    project.config.rules);
        } else if (path != goldensFileName && !project.config.goldens.empty()) {
            throw InputError(
                fmt::format("{}: these goldens do not exist. The path is relative to {}.", path,
                            project.root.string()));
        }
    }
    return goldens;
}

GoldensInSource::GoldensInSource(const Repository &source, const Project &project)
    : m_source(source), m_rules(project.config.rules)
{
    for (const std::string &path : goldenPaths(project.config)) {
        // If the project lies outside the source repository, its paths are taken to be relative to
        // the repository's root.
        const fs::path inside = source.workingTree().empty()
                                    ? fs::path()
                                    : fs::weakly_canonical(project.root / path)
                                          .lexically_relative(source.workingTree());
        m_paths.push_back(
            inside.empty() || *inside.begin() == ".." ? fs::path(path).lexically_normal() : inside);
    }
}

std::string GoldensInSource::versionAt(const std::string &commit) const
{
    std::string version;
    for (const std::string &path : m_paths) {
        if (const std::optional<Repository::Entry> entry = m_source.entry(commit, path))
            version += path + entry->hash;
    }
    return version;
}

Goldens GoldensInSource::at(const std::string &commit) const
{
    Goldens goldens;
    for (const std::string &path : m_paths) {
        const std::optional<Repository::Entry> entry = m_source.entry(commit, path);
        if (!entry || entry->type == Repository::Entry::Type::Submodule)
            continue;
        const bool isFolder = entry->type == Repository::Entry::Type::Folder;
        for (const GitFile &file :
             isFolder ? m_source.filesIn(entry->hash, (fs::path(path) / "").string())
                      : std::vector<GitFile>{{path, entry->hash}}) {
            if (isFolder && !mayHoldGoldens(file.path))
                continue;
            const std::optional<std::string> bytes = m_source.blob(file.blob);
            if (!bytes)
                throw InputError(
                    fmt::format("{}:{}: this partial clone lacks the file. Clone without --filter.",
                                shortName(commit), file.path));
            addFile(goldens, file.path, *bytes, m_rules);
        }
    }
    return goldens;
}

} // namespace benchtrail
