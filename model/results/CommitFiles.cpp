#include "model/results/CommitFiles.h"

#include "model/base/Text.h"

#include <algorithm>
#include <initializer_list>
#include <map>
#include <string_view>
#include <utility>

namespace benchtrail {

FileRole ChangedFile::role() const
{
    const std::string lower = lowerCase(path);
    std::vector<std::string_view> folders = split(lower, '/');
    const std::string_view name = folders.back();
    if (!isSubmodule)
        folders.pop_back();
    const auto liesIn = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::any_of(folders,
                                   [&](std::string_view folder) { return isOneOf(folder, names); });
    };
    const std::size_t dot = name.rfind('.');
    const std::string_view stem = name.substr(0, dot);
    const std::string_view extension = dot == std::string_view::npos ? "" : name.substr(dot + 1);
    const std::vector<std::string> words =
        wordsOf(std::string_view(path).substr(path.size() - name.size()));
    const auto isNamed = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::any_of(words,
                                   [&](const std::string &word) { return isOneOf(word, names); });
    };

    const bool isCompiled = isOneOf(extension, {"c", "cc", "cpp", "h", "hpp", "cu", "hip", "rs"});
    if ((liesIn({"doc", "docs", "documentation"}) && (!isCompiled || lower.starts_with("doc")))
        || isOneOf(name, {"mkdocs.yml", "doxyfile", ".readthedocs.yaml"})
        || isOneOf(extension,
                   {"md", "markdown", "mdx", "rst", "adoc", "png", "jpg", "gif", "svg", "pdf"})
        || (isOneOf(extension, {"", "txt"})
            && isOneOf(stem, {"readme", "license", "licence", "copying", "notice", "authors",
                              "changelog", "changes", "news", "contributing", "contributors",
                              "codeowners", "maintainers", "notes", "todo"})))
        return FileRole::Documentation;
    if (isSubmodule)
        return FileRole::Submodule;
    if (liesIn({".github", ".ci", ".circleci", ".gitlab", ".buildkite"})
        || name.starts_with("benchtrail.")
        || isOneOf(name,
                   {".gitignore", ".gitattributes", ".gitlab-ci.yml", ".mailmap", ".clang-format",
                    ".clang-tidy", ".editorconfig", ".pre-commit-config.yaml"}))
        return FileRole::Automation;
    if (liesIn({"bench", "benches", "benchmark", "benchmarks", "microbenchmarks"})
        || isNamed({"bench", "benchmark", "benchmarks"}))
        return FileRole::Benchmark;
    return liesIn({"test", "tests", "unittests"}) || isNamed({"test", "tests"}) ? FileRole::Test
                                                                                : FileRole::Code;
}

CommitFiles commitFilesOf(std::vector<ChangedFile> all)
{
    constexpr std::size_t mostOfRole = 40;
    std::map<FileRole, std::vector<ChangedFile>> byRole;
    for (ChangedFile &file : all) {
        if (std::vector<ChangedFile> &alike = byRole[file.role()]; alike.size() < mostOfRole)
            alike.push_back(std::move(file));
    }
    CommitFiles files{.count = all.size()};
    for (const auto &[role, alike] : byRole)
        files.listed.insert(files.listed.end(), alike.begin(), alike.end());
    return files;
}

} // namespace benchtrail
