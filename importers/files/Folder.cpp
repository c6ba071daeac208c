#include "importers/files/Folder.h"

#include "importers/files/Archive.h"
#include "model/base/Files.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <fstream>

namespace benchtrail {
namespace fs = std::filesystem;
namespace {

void collect(const fs::path &folder, std::vector<fs::path> &files, Warnings &warnings)
{
    std::error_code error;
    for (const fs::directory_entry &entry : fs::directory_iterator(folder, error)) {
        std::error_code vanished;
        if (entry.path().filename().string().starts_with('.'))
            continue;
        if (entry.is_regular_file(vanished))
            files.push_back(entry.path());
        else if (entry.is_directory(vanished) && !entry.is_symlink(vanished))
            collect(entry.path(), files, warnings);
    }
    if (error)
        warnings.add("unreadable folders", fmt::format("{}: {}", folder.string(), error.message()));
}

/// Detects the weights and modules beside the results, so that gigabytes of them need not be read.
bool isNonArchiveBinary(const fs::path &file)
{
    return !isNamedLikeArchive(file.string()) && looksBinary(firstBytesOf(file, 1024));
}

} // namespace

std::vector<fs::path> listFiles(const fs::path &folder, Warnings &warnings)
{
    std::vector<fs::path> files;
    collect(folder, files, warnings);
    std::ranges::sort(files, [](const fs::path &a, const fs::path &b) {
        return strverscmp(a.c_str(), b.c_str()) < 0;
    });
    return files;
}

InputFile loadInputFile(const fs::path &file, const fs::path &folder)
{
    const auto timeOf = [](std::chrono::system_clock::time_point time) {
        return Time{
            std::chrono::duration_cast<std::chrono::milliseconds>(time.time_since_epoch()).count()};
    };
    if (file == "-")
        return {"standard input", "standard input", readFile("/dev/stdin"),
                timeOf(std::chrono::system_clock::now())};

    InputFile input{file.lexically_normal().string(),
                    (folder.empty() ? file.filename() : file.lexically_relative(folder)).string()};
    input.bytes =
        !folder.empty() && isNonArchiveBinary(file) ? std::string(1, '\0') : readFile(file);
    input.readNeighbour = [file](const std::string &path) {
        std::error_code missing;
        const fs::path neighbour = fs::absolute(file).parent_path() / path;
        return fs::is_regular_file(neighbour, missing) ? std::optional(readFile(neighbour))
                                                       : std::nullopt;
    };
    std::error_code error;
    const fs::file_time_type written = fs::last_write_time(file, error);
    if (!error)
        input.time = timeOf(std::chrono::file_clock::to_sys(written));
    return input;
}

} // namespace benchtrail
