#include "app/cli/MappingFlags.h"

#include "importers/checks/Checks.h"

#include <fmt/format.h>

namespace benchtrail {

void MappingFlags::addTo(Usage &usage)
{
    usage.arguments.insert(
        usage.arguments.end(),
        {{"--commit", "REV",
          "The commit that was built and measured, or a label such as a version or a build number",
          &m_mapping.commit},
         {"--branch", "NAME", "The branch that was built", &m_mapping.branch},
         {"--pr", "N", "The number of the pull request that was built", &m_mapping.pullRequest},
         {"--machine", "NAME",
          "The name of the machine that ran the benchmarks. Each machine has its own history",
          &m_mapping.machine},
         {"--machine-from", "TAG", "Name the machine after this tag of each run, such as host",
          &m_mapping.machineFromTag},
         {"--date", "WHEN", "When the benchmarks ran, such as 2025-01-31T12:00Z", &m_date},
         {"--tag", "K=V", "Attach a key and a value to each run, such as driver=6.2. Repeatable",
          &m_tags},
         {"--kernels", "[BENCHMARK=]PATH",
          "A GPU binary or a profile whose kernels belong to these results, or with BENCHMARK= to "
          "that benchmark alone. Repeatable",
          &m_kernels},
         {"--benchmark", "NAME",
          "If a file has one benchmark, give it this name. If it has several, put this name in "
          "front of theirs",
          &m_mapping.benchmark},
         {"--path-pattern", "PATTERN",
          "Read the machine, benchmark or commit from each file's path, such as "
          "'{machine}/{benchmark}/*.json'",
          &m_mapping.pathPattern},
         {"--column", "TITLE=ROLE",
          fmt::format("Say how to read the table column with this title. ROLE is {}. Repeatable",
                      columnSettingChoices),
          &m_columns},
         {"--skip-check", "NAME",
          "Skip a validation check of the input; every report then says that it was skipped. "
          "Repeatable. The checks are: "
              + checkNames(),
          &m_mapping.skippedChecks},
         {"--format", "NAME",
          "Read the files in this format instead of detecting it. Give a format that the config "
          "defines, or one of: "
              + formatNames(),
          &m_mapping.format}});
}

Mapping MappingFlags::mapping() const
{
    Mapping mapping = m_mapping;
    if (!m_date.empty())
        mapping.setFlag("date", m_date);
    for (const std::string &tag : m_tags)
        mapping.setFlag("tag", tag);
    for (const std::string &column : m_columns)
        mapping.setFlag("column", column);
    return mapping;
}

std::vector<LabelledFile> parseBaseFiles(const std::vector<std::string> &values)
{
    std::vector<LabelledFile> files;
    for (const std::string &value : values) {
        const auto equals = value.find('=');
        if (equals == 0 || equals == std::string::npos || value.starts_with("golden="))
            throw InputError(fmt::format("--base {}: write it as LABEL=FILE, such as "
                                         "main=base.json, with a label other than golden.",
                                         value));
        files.push_back({value.substr(0, equals), value.substr(equals + 1)});
    }
    return files;
}

std::vector<KernelFile> MappingFlags::kernelFiles() const
{
    return parseKernelFiles(m_kernels);
}

std::vector<KernelFile> parseKernelFiles(const std::vector<std::string> &values)
{
    std::vector<KernelFile> files;
    for (const std::string &value : values) {
        // Both a benchmark name and a path may contain '=', so take the longest suffix that exists
        // as the path.
        std::size_t start = 0;
        std::error_code missing;
        while (!std::filesystem::exists(value.substr(start), missing)
               && value.find('=', start) != std::string::npos)
            start = value.find('=', start) + 1;
        files.push_back({value.substr(0, start > 0 ? start - 1 : 0), value.substr(start)});
    }
    return files;
}

} // namespace benchtrail
