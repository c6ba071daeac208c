#include "app/workflows/collect/KeptModules.h"

#include <fstream>
#include <functional>
#include <set>

namespace benchtrail {

namespace fs = std::filesystem;

namespace {

/// A collection without this file may still be running.
constexpr const char *finishedMark = "finished";

} // namespace

KeptModules::KeptModules(const fs::path &rawFolder, std::uintmax_t mostBytes)
    : m_folder(rawFolder / "modules"), m_mostBytes(mostBytes)
{
}

KeptModules::~KeptModules()
{
    try {
        if (std::ofstream(m_folder / finishedMark))
            prune();
    } catch (const std::exception &) {
        return; // another collection removed the same folder, and the next one tries again
    }
}

void KeptModules::prune() const
{
    // The folders' names begin with their time.
    std::set<fs::path, std::greater<>> newestFirst;
    for (const fs::directory_entry &collection :
         fs::directory_iterator(m_folder.parent_path().parent_path())) {
        if (fs::exists(collection.path() / m_folder.filename() / finishedMark))
            newestFirst.insert(collection.path() / m_folder.filename());
    }
    std::uintmax_t bytes = 0;
    for (const fs::path &folder : newestFirst) {
        for (const fs::directory_entry &file : fs::directory_iterator(folder))
            bytes += file.file_size();
        if (bytes > m_mostBytes) {
            // The empty folder stays, because a stored compile command writes its module there.
            fs::remove_all(folder);
            fs::create_directory(folder);
        }
    }
}

} // namespace benchtrail
