#include "app/workflows/project/Survey.h"

#include "app/workflows/importing/Preview.h"
#include "app/workflows/project/LayoutGuess.h"
#include "importers/RunReader.h"
#include "importers/git/Repository.h"
#include "importers/goldens/GoldenFiles.h"
#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/base/Pattern.h"
#include "model/base/Text.h"

#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <set>

namespace benchtrail {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t entriesVisited = 50'000;
constexpr std::size_t filesReadPerPlace = 200;
constexpr std::size_t samplesPerPlace = 12;
constexpr std::size_t largestFileRead = 32UL << 20U;

bool mayHoldResults(const fs::path &file)
{
    static const std::set<std::string> extensions = {".json", ".jsonl", ".js",  ".csv",
                                                     ".tsv",  ".out",   ".txt", ".log"};
    return extensions.contains(lowerCase(file.extension().string()));
}

/// Adds the file to `samples` if it holds results.
void sample(const std::string &path, std::string bytes, std::vector<SampledFile> &samples)
{
    const Config defaults;
    Warnings ignored;
    try {
        const std::optional<std::vector<Run>> runs =
            RunReader({}, defaults).read({path, path, std::move(bytes)}, ignored);
        if (runs && !runs->empty())
            samples.push_back({path, runs->front().machine});
    } catch (const InputError &) {
        return; // a damaged file says nothing of the layout
    }
}

/// Samples result files from the branch's newest commits, which are enough to show its layout.
std::vector<SampledFile> sampleBranch(const Repository &repository, const std::string &branch)
{
    std::vector<SampledFile> samples;
    std::size_t filesRead = 0;
    std::optional<std::string> hash = repository.resolve(branch);
    for (int depth = 0; hash && repository.commit(*hash) && depth < 20; ++depth) {
        for (const GitFile &file : repository.changedFiles(*hash)) {
            if (samples.size() < samplesPerPlace && mayHoldResults(file.path)
                && ++filesRead <= filesReadPerPlace
                && repository.blobSize(file.blob) <= largestFileRead)
                sample(file.path, repository.blob(file.blob).value_or(""), samples);
        }
        const std::vector<std::string> parents = repository.commit(*hash)->parents;
        hash = parents.empty() ? std::nullopt : std::optional(parents.front());
    }
    return samples;
}

void addPin(const fs::path &path, Survey &survey)
{
    static const Pattern name(R"(^(.+?)(?:[-_.](?:project|hash|commit|revision|pin))?(?:\.txt)?$)");
    if (const Pattern::Groups found = name.find(lowerCase(path.filename().string()));
        !found.empty())
        survey.pins.try_emplace(found[1], path.string());
}

void addSubmodules(const fs::path &folder, Survey &survey)
{
    static const Pattern path(R"(^\s*path\s*=\s*(\S.*?)\s*$)");
    const std::string text = firstBytesOf(folder / ".gitmodules", 1U << 20U);
    for (const std::string_view line : split(text, '\n')) {
        if (const Pattern::Groups found = path.find(line); !found.empty())
            addPin(found[1], survey);
    }
}

class FileSurvey
{
public:
    FileSurvey(const fs::path &root, Survey &survey) : m_root(root), m_survey(survey) {}

    void visit(const fs::path &file)
    {
        static const Pattern pinName(R"([-_.](hash|commit|revision|pin)(\.txt)?$)");
        const fs::path relative = file.lexically_relative(m_root);
        const std::string top = relative.begin()->string();
        if (!pinName.find(file.filename().string()).empty()
            && looksLikeHash(trimmed(firstBytesOf(file, 100))))
            return addPin(relative, m_survey);
        if (!mayHoldResults(file))
            return;
        if (file.extension() == ".json" && contains(firstBytesOf(file, 4096), "\"golden_"))
            return addGoldens(relative);
        std::error_code unreadable;
        std::vector<SampledFile> &samples = m_samples[top];
        if (samples.size() < samplesPerPlace && ++m_filesRead[top] <= filesReadPerPlace
            && fs::file_size(file, unreadable) <= largestFileRead)
            sample(relative.string(), firstBytesOf(file, largestFileRead), samples);
    }

    void finish()
    {
        for (auto &[top, samples] : m_samples) {
            if (samples.empty())
                continue;
            for (SampledFile &file : samples)
                file.path.erase(0, file.path.find('/') + 1);
            m_survey.results[top] = guessPathPattern(samples);
        }
    }

private:
    /// Records the folder of the golden file's suite. IREE keeps such files as SUITE/MODEL/FILE.
    void addGoldens(const fs::path &file)
    {
        try {
            if (readGoldenFile(file.string(), readFile(m_root / file)).empty())
                return;
        } catch (const InputError &) {
            return;
        }
        const fs::path suite = file.parent_path().parent_path();
        m_survey.goldens.insert(!suite.empty()           ? suite
                                : file.has_parent_path() ? file.parent_path()
                                                         : file);
    }

    const fs::path &m_root;
    Survey &m_survey;
    std::map<std::string, std::size_t> m_filesRead;
    std::map<std::string, std::vector<SampledFile>> m_samples;
};

} // namespace

Survey surveyFolder(const fs::path &folder, Progress &progress)
{
    Survey survey{.isRepository = Repository::isRoot(folder)};
    if (survey.isRepository) {
        const Repository repository(folder);
        for (const std::string &branch : branchesAt(folder.string(), progress)) {
            const std::vector<SampledFile> samples = isNamedLikeResults(branch)
                                                         ? sampleBranch(repository, branch)
                                                         : std::vector<SampledFile>();
            if (samples.empty())
                continue;
            survey.resultsBranches.push_back(branch);
            survey.patternsOfBranches[branch] = guessPathPattern(samples);
        }
        addSubmodules(folder, survey);
    }
    FileSurvey files(folder, survey);
    std::size_t visited = 0;
    for (std::deque<fs::path> pending = {folder}; !pending.empty() && visited < entriesVisited;
         pending.pop_front()) {
        std::error_code unreadable;
        for (const fs::directory_entry &entry :
             fs::directory_iterator(pending.front(), unreadable)) {
            progress.advance("Looking for results", ++visited, 0);
            if (entry.path().filename().string().starts_with('.') || entry.is_symlink(unreadable))
                continue;
            if (entry.is_regular_file(unreadable))
                files.visit(entry.path());
            else if (entry.is_directory(unreadable) && !Repository::isRoot(entry.path()))
                pending.push_back(entry.path());
        }
    }
    files.finish();
    return survey;
}

} // namespace benchtrail
