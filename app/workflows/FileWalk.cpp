#include "app/workflows/FileWalk.h"

#include "importers/Folder.h"
#include "importers/git/Repository.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

constexpr std::size_t damagedFilesNamed = 100;

} // namespace

FileWalk::FileWalk(Mapping mapping, Receiver receive, Warnings &warnings)
    : m_reader(std::move(mapping)), m_receive(std::move(receive)), m_warnings(warnings)
{
}

void FileWalk::readPath(const std::filesystem::path &path, Progress &progress)
{
    if (std::filesystem::is_directory(path)) {
        const std::vector<std::filesystem::path> files = listFiles(path, m_warnings);
        for (std::size_t i = 0; i < files.size(); ++i) {
            progress.advance("Reading files", i, files.size());
            readAmongOthers([&] { return loadInputFile(files[i], path); });
        }
        return;
    }
    if (Repository::isBundle(path))
        throw InputError(fmt::format(
            "{}: this is a git bundle. Name its results branch with --ref.", path.string()));
    progress.advance("Reading files", 0, 0);
    std::optional<std::vector<Run>> runs = m_reader.read(loadInputFile(path), m_warnings);
    if (!runs)
        throw InputError(fmt::format("{}: this is in none of the known formats: {}. To see why it "
                                     "is not in one of them, give --format NAME.",
                                     path.string(), formatNames()));
    if (runs->empty())
        throw InputError(fmt::format("{}: it holds no results.", path.string()));
    m_receive(std::move(*runs));
}

void FileWalk::readAmongOthers(const std::function<InputFile()> &load)
{
    std::optional<std::vector<Run>> runs;
    try {
        runs = m_reader.read(load(), m_warnings);
    } catch (const InputError &fault) {
        m_warnings.add("damaged files", fault.what(), damagedFilesNamed);
        ++m_damaged;
    }
    if (runs && !runs->empty())
        m_receive(std::move(*runs));
    else
        ++m_skipped;
}

} // namespace benchtrail
