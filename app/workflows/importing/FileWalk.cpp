#include "app/workflows/importing/FileWalk.h"

#include "importers/files/Archive.h"
#include "importers/files/Folder.h"
#include "importers/git/Repository.h"
#include "importers/kernels/KernelFiles.h"
#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/results/Addresses.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>

namespace benchtrail {

void FileWalk::Reading::noteDamage(const InputError &fault)
{
    constexpr std::size_t damagedFilesNamed = 100;
    warnings.add("damaged files", fault.what(), damagedFilesNamed);
    ++damaged;
    ++skipped;
}

std::size_t FileWalk::Reading::bytes() const
{
    std::size_t sum = 0;
    for (const std::vector<Run> &runs : files) {
        for (const Run &run : runs) {
            for (const Result &result : run.results)
                sum += sizeof(Result) + result.benchmark.size()
                       + sizeof(double) * result.samples.values.size();
        }
    }
    return sum;
}

FileWalk::FileWalk(Mapping mapping, const Config &config, Receiver receive, Warnings &warnings,
                   Progress &progress)
    : m_reader(std::move(mapping), config), m_receive(std::move(receive)), m_warnings(warnings),
      m_progress(progress)
{
}

void FileWalk::readPath(const std::filesystem::path &path)
{
    if (std::filesystem::is_directory(path)) {
        const std::vector<std::filesystem::path> files = listFiles(path, m_warnings);
        for (std::size_t i = 0; i < files.size(); ++i) {
            setStage({"Reading files", i, files.size()});
            readAmongOthers(files[i],
                            [file = files[i], path] { return loadInputFile(file, path); });
        }
        return finish();
    }
    if (Repository::isBundle(path))
        throw InputError(fmt::format(
            "{}: this is a git bundle. Name its results branch with --ref.", path.string()));
    if (isUrl(path.string()))
        throw InputError(fmt::format("{}: name the results branch of this URL with --ref.",
                                     withoutCredentials(path.string())));
    m_progress.advance("Reading files", 0, 0);
    if (isBinaryFile(path))
        return m_receive(m_reader.readBinary(path, m_warnings));
    InputFile file = loadInputFile(path);
    if (trimmed(file.bytes).empty())
        throw InputError(file.name
                         + ":1: the file is empty; did the run that should have written it crash?");
    if (looksBinary(file.bytes) && !isArchive(file.bytes))
        throw InputError(file.name + ": it holds NUL bytes, so it is not text. Save it as UTF-8.");
    Reading reading;
    if (isArchive(file.bytes)) {
        forEachMember(file, [&](InputFile member) {
            m_progress.advance("Reading files", reading.files.size(), 0);
            read(std::move(member), reading);
        });
    } else if (std::optional<std::vector<Run>> runs = m_reader.read(std::move(file), m_warnings);
               !runs) {
        throw InputError(fmt::format(
            "{}: this is in none of the known formats. "
            "JSON in a layout of your own needs a [[formats]] entry in benchtrail.toml. "
            "A table needs a column of results: `value`, one with a unit such as time_ms, or one "
            "that --column TITLE=result names. "
            "If it should be a known format, --format NAME says why it does not fit. "
            "`benchtrail import --help` lists the names.",
            path.string()));
    } else if (!runs->empty()) {
        reading.files.push_back(std::move(*runs));
    }
    deliver(reading);
    if (reading.files.empty())
        throw InputError(fmt::format("{}: it holds no results.", path.string()));
}

void FileWalk::readAmongOthers(const std::string &path, std::function<InputFile()> load)
{
    if (!m_reader.mayHoldResults(path)) {
        ++m_skipped;
        return;
    }
    m_work.add([this, stage = m_stage, load = std::move(load)] {
        const auto reading = std::make_shared<Reading>();
        try {
            InputFile file = load();
            if (isNamedLikeArchive(file.path) && isArchive(file.bytes))
                forEachMember(file, [&](InputFile member) { read(std::move(member), *reading); });
            else
                read(std::move(file), *reading);
        } catch (const InputError &fault) {
            reading->noteDamage(fault);
        }
        return OrderedWork::Outcome{[this, stage, reading] {
                                        m_progress.advance(stage.phase, stage.done, stage.total);
                                        deliver(*reading);
                                    },
                                    reading->bytes()};
    });
}

void FileWalk::read(InputFile file, Reading &reading) const
{
    try {
        file.isAmongOthers = true;
        NewEntries entries{m_seen};
        std::optional<std::vector<Run>> runs =
            m_reader.read(std::move(file), reading.warnings, &entries);
        if (runs && !runs->empty())
            reading.files.push_back(std::move(*runs));
        else if (entries.repeatCount == 0)
            ++reading.skipped;
        std::ranges::move(entries.digests, std::back_inserter(reading.entries));
    } catch (const InputError &fault) {
        reading.noteDamage(fault);
    }
}

void FileWalk::deliver(Reading &reading)
{
    m_warnings.add(reading.warnings);
    m_skipped += reading.skipped;
    m_damaged += reading.damaged;
    for (std::vector<Run> &runs : reading.files)
        m_receive(std::move(runs));
    m_seen.add(reading.entries);
}

} // namespace benchtrail
