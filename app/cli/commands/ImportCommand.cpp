#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/cli/ImportOutput.h"
#include "app/cli/MappingFlags.h"
#include "app/workflows/importing/Import.h"
#include "app/workflows/importing/Preview.h"
#include "model/config/Project.h"
#include "model/results/Mapping.h"

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace benchtrail {

namespace {

class ImportCommand : public Command
{
public:
    Usage usage() override
    {
        Usage usage{
            "import",
            "Import result files, folders or a results branch into the database",
            "The format of each file is detected. The flags from --commit on supply what the files "
            "do not say. A run that is already stored is not stored again.",
            "benchtrail import ../results --ref gh-pages --source .",
            {{"PATH", "",
              "Result files, folders, zip or tar archives, or GPU binaries. Give - to read "
              "standard input",
              &m_paths, true},
             {"--ref", "REF",
              "Treat PATH as a git repository, bundle or URL, and import every version of every "
              "file on its branch REF",
              &m_ref},
             {"--source", "REPO",
              "The git repository of the code that was measured. It gives the commits their order, "
              "subjects, authors and tags",
              &m_source},
             {"--main-commits", "FILE",
              "Instead of --source, take the order from this file, which lists the commits of the "
              "main branch, one per line, oldest first",
              &m_mainCommits},
             {"--base", "LABEL=FILE",
              "Store the results in FILE, measured in the same job, as a baseline named LABEL for "
              "these runs only. Repeatable",
              &m_baselines},
             {"--dry-run", "", "Show what would be imported, without storing anything",
              &m_isDryRun},
             {"--strict", "",
              "Exit with status 2 if any file is damaged. The other files are still imported",
              &m_isStrict},
             jsonFlag(m_isJson)}};
        m_mapping.addTo(usage);
        return usage;
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        ImportRequest request{.sourceRepository = m_source,
                              .baselines = parseBaseFiles(m_baselines),
                              .mainCommits = m_mainCommits,
                              .kernels = m_mapping.kernelFiles()};
        if (!m_ref.empty() && !request.kernels.empty())
            throw InputError(
                "--kernels is for the results of one build, and --ref reads a history. "
                "Import each commit's results with its own kernels.");
        const Mapping mapping = m_mapping.mapping();
        for (const std::string &path : m_paths) {
            const bool mayGrow = !m_ref.empty() || std::filesystem::is_directory(path);
            request.sources.push_back({path, m_ref, mapping,
                                       mayGrow && !mapping.describesOneBuild()
                                           && m_baselines.empty() && request.kernels.empty()});
        }
        const Project project = findProject(".", files);
        const ImportSummary summary = m_isDryRun ? importIntoCopy(project, request, console)
                                                 : importResults(project, request, console);
        const ExitCode code = reportImport(summary, m_isJson, console);
        if (m_isDryRun)
            console.note("This was a dry run: nothing was stored.");
        return m_isStrict && summary.filesDamaged > 0 ? ExitCode::BadInput : code;
    }

private:
    std::vector<std::string> m_paths;
    std::vector<std::string> m_baselines;
    std::string m_ref;
    std::string m_source;
    std::string m_mainCommits;
    MappingFlags m_mapping;
    bool m_isStrict = false;
    bool m_isDryRun = false;
    bool m_isJson = false;
};

} // namespace

std::unique_ptr<Command> makeImportCommand()
{
    return std::make_unique<ImportCommand>();
}

} // namespace benchtrail
