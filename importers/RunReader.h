#pragma once

#include "importers/Format.h"
#include "importers/files/PathPattern.h"
#include "model/base/Time.h"
#include "model/base/Warnings.h"
#include "model/config/Config.h"
#include "model/results/Mapping.h"
#include "model/results/Run.h"

#include <optional>
#include <string>
#include <vector>

namespace benchtrail {

/// One file to import, or one version of a file in a git history.
struct InputFile
{
    /// The name that messages use for the file.
    std::string name;
    /// The path relative to the folder or repository that is being imported. Path patterns match
    /// this.
    std::string path;
    std::string bytes;
    /// When the file was written. It dates runs that have neither a commit nor a date.
    std::optional<Time> time;
    std::string resultsCommit;
    /// The source commit that is named in the results commit's message.
    std::string commitInMessage;
    /// True if the results commit only moved this content here from another path.
    bool wasMoved = false;
    NeighbourReader readNeighbour;
    /// True if the file was found in a folder, archive or branch, and so may be part of a web site.
    bool isAmongOthers = false;
};

/// Turns files into checked runs that know their commit, machine and benchmark.
class RunReader
{
public:
    /// Throws InputError if the format or the pattern is unknown.
    RunReader(Mapping mapping, const Config &config);

    /// Returns nothing if the file is not a result file, and throws InputError if it is a damaged
    /// one. With `newEntries`, runs that an earlier version of the file already had may be left
    /// out.
    std::optional<std::vector<Run>> read(InputFile file, Warnings &warnings,
                                         NewEntries *newEntries = nullptr) const;

    /// Reads a binary that contains GPU code, and returns one run with its size and its kernels.
    std::vector<Run> readBinary(const std::filesystem::path &path, Warnings &warnings) const;

    /// Returns false if the path alone shows that a file in a folder, archive or branch can be
    /// skipped.
    bool mayHoldResults(const std::string &path) const;

    /// Records in `log` how the columns of each table are read. The log must outlive the reader.
    void logColumnsTo(ColumnLog *log) { m_columnLog = log; }

private:
    /// Merges the config's column settings with those of the flags, which take precedence.
    ColumnSettings columnSettingsFor(const std::string &path) const;
    /// Like parse(), but ignores errors in a file that is more likely part of a web site.
    std::optional<std::vector<Run>> parseAmongOthers(ResultFile &file, Warnings &warnings) const;
    /// Returns the runs, each marked with its format's name, or nothing if this is not a result
    /// file.
    std::optional<std::vector<Run>> parse(const ResultFile &file, Warnings &warnings) const;
    /// Gives each run its commit, machine and names, and checks it.
    std::vector<Run> placed(std::vector<Run> runs, const InputFile &file, Warnings &warnings) const;
    void place(Run &run, const InputFile &file, const PathFields &fields) const;
    std::string machineOf(const Run &run, const PathFields &fields, bool hasSeveralCards) const;

    Mapping m_mapping;
    const Config &m_config;
    const Format *m_format = nullptr;
    const CustomFormat *m_customFormat = nullptr;
    std::string m_skippedChecks;
    ColumnLog *m_columnLog = nullptr;
    std::optional<PathPattern> m_pattern;
};

} // namespace benchtrail
