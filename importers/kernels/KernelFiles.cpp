#include "importers/kernels/KernelFiles.h"

#include "importers/Format.h"
#include "importers/files/Folder.h"
#include "importers/kernels/Binaries.h"
#include "importers/kernels/Decompressed.h"
#include "importers/kernels/IreeStatistics.h"
#include "importers/kernels/Profiles.h"
#include "model/base/Limits.h"
#include "model/base/MappedFile.h"
#include "model/base/Text.h"
#include "model/kernels/KernelSide.h"

#include <fmt/format.h>

namespace benchtrail {
namespace fs = std::filesystem;
namespace {

/// One run of rocprof can write the same launches to several kinds of file. So in a folder, only
/// one kind is used: the first in this list that the folder has.
enum class FileKind {
    RocprofDatabase,
    RocprofTrace,
    RocprofStats,
    PytorchTrace,
    Dispatches,
    Binary
};

struct ReadFile
{
    FileKind kind = FileKind::Binary;
    std::optional<KernelSet> set;
    /// The parse error of a damaged JSON file, which may or may not be a profile.
    std::string fault;

    std::optional<KernelSet> take()
    {
        if (!fault.empty())
            throw InputError(fault);
        return std::move(set);
    }
};

ReadFile readText(std::string_view bytes, const std::string &name, Warnings &warnings)
{
    if (isPytorchTrace(bytes))
        return {FileKind::PytorchTrace, readPytorchTrace(bytes, name)};
    if (looksBinary(bytes))
        return {};
    checkFileSize(name, bytes.size());
    ResultFile file(name, std::string(bytes));
    file.path = name;
    for (const auto &[kind, formatName] : {std::pair(FileKind::RocprofTrace, "rocprof-trace"),
                                           std::pair(FileKind::RocprofStats, "rocprof-stats")}) {
        if (const Format &format = formatNamed(formatName); format.recognises(file)) {
            const std::vector<Run> runs = format.read(file, warnings);
            if (runs.empty() || runs.front().kernels.empty())
                return {};
            return {kind, *runs.front().kernels.front().set};
        }
    }
    if (!file.jsonFault().empty() && contains(name, ".json"))
        return {.fault = file.jsonFault()};
    return {FileKind::Dispatches, readDispatchBenchmarks(file, warnings)};
}

ReadFile readBytes(std::string_view bytes, const std::string &name, Warnings &warnings)
{
    const Bytes whole(bytes, name);
    if (isBinary(bytes)) {
        GpuCode code;
        readBinary(whole, code);
        if (!code.isPresent)
            return {};
        KernelSet set{KernelOrigin::Binary, std::move(code.kernels),
                      static_cast<double>(bytes.size())};
        return {FileKind::Binary, std::move(set)};
    }
    if (isSqliteFile(bytes))
        return {FileKind::RocprofDatabase, readRocprofDatabase(bytes, name)};
    if (!bytes.starts_with("\x1f\x8b"))
        return readText(bytes, name, warnings);
    // A gzip file ends with its uncompressed size.
    const Decompressed plain(whole, Compression::Gzip, whole.at<std::uint32_t>(bytes.size() - 4));
    return readText(plain.bytes().view(), name, warnings);
}

std::vector<fs::path> statisticsBeside(const fs::path &module)
{
    const std::string stem = (module.parent_path() / module.stem()).string();
    std::vector<fs::path> candidates;
    for (const char *format : {".csv", ".json"}) {
        for (const char *middle : {".statistics", "_statistics", ".stats", "_stats", ".vmfb", ""})
            candidates.emplace_back(fmt::format("{}{}{}", stem, middle, format));
    }
    return candidates;
}

ReadFile readOne(const fs::path &path, Warnings &warnings, const fs::path &statistics = {})
{
    const MappedFile file(path);
    std::error_code missing;
    if (const fs::path log = path.string() + "-wal";
        isSqliteFile(file.bytes()) && fs::exists(log, missing) && !fs::is_empty(log, missing))
        throw InputError(fmt::format("{}: part of it is still in {}. Let its profiler finish, or "
                                     "open it once with sqlite3.",
                                     path.string(), log.string()));
    ReadFile read = readBytes(file.bytes(), path.string(), warnings);
    if (!isIreeModule(file.bytes()) || read.set->kernels.empty())
        return read;
    for (const fs::path &candidate :
         statistics.empty() ? statisticsBeside(path) : std::vector{statistics}) {
        if (fs::is_regular_file(candidate, missing)
            && addDispatchCounts(*read.set, ResultFile(candidate, readFile(candidate)), warnings))
            break;
    }
    return read;
}

std::optional<KernelSet> readFolder(const fs::path &folder, Warnings &warnings)
{
    std::map<FileKind, KernelSet> kinds;
    std::string fault;
    for (const fs::path &file : listFiles(folder, warnings)) {
        // Skip links within the folder, so that libx.so and libx.so.1 count as one library.
        std::error_code broken;
        if (fs::is_symlink(file, broken)
            && fs::canonical(file).string().starts_with(fs::canonical(folder).string() + '/'))
            continue;
        const ReadFile read = readOne(file, warnings);
        if (read.set && !read.set->kernels.empty())
            appendKernels(kinds[read.kind], *read.set);
        if (fault.empty())
            fault = read.fault;
    }
    // The damaged file may be part of the profile, whose total would then be wrong.
    if (!fault.empty() && (kinds.empty() || kinds.begin()->first != FileKind::Binary))
        throw InputError(fault);
    if (!fault.empty())
        warnings.add("damaged files beside binaries", fault);
    if (kinds.size() > 1 && kinds.contains(FileKind::Binary))
        warnings.add("folders of profiles and binaries",
                     folder.string()
                         + " holds profiles, so its binaries are passed over. Name a "
                           "binary to read that one.");
    return kinds.empty() ? std::nullopt : std::optional(std::move(kinds.begin()->second));
}

} // namespace

std::optional<KernelSet> readKernels(std::string_view bytes, const std::string &name,
                                     Warnings &warnings)
{
    return readBytes(bytes, name, warnings).take();
}

std::optional<KernelSet> readKernelFile(const fs::path &file, Warnings &warnings,
                                        const fs::path &statistics)
{
    return readOne(file, warnings, statistics).take();
}

KernelSet readKernelPath(const fs::path &path, Warnings &warnings)
{
    std::error_code missing;
    std::optional<KernelSet> set = fs::is_directory(path, missing) ? readFolder(path, warnings)
                                                                   : readKernelFile(path, warnings);
    if (!set)
        throw InputError(
            path.string()
            + ": no GPU kernels were found in it. They are read from IREE modules, AMD "
              "and NVIDIA binaries and libraries, and the kernel traces and statistics "
              "of rocprof and PyTorch.");
    if (set->kernels.empty())
        warnings.add("files with no kernels",
                     path.string()
                         + (set->origin == KernelOrigin::Profile
                                ? ": no kernel ran on a GPU while this profile was taken."
                                : " holds no machine code for a GPU. Code for a CPU, PTX, SPIR-V "
                                  "and bitcode have no registers to read."));
    return std::move(*set);
}

bool isBinaryFile(const fs::path &file)
{
    std::error_code missing;
    return fs::is_regular_file(file, missing) && isBinary(firstBytesOf(file, 1024));
}

} // namespace benchtrail
