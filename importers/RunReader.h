#pragma once

#include "importers/Format.h"
#include "importers/PathPattern.h"

namespace benchtrail {

/// What the user says of the files, which outranks what they say themselves.
struct Mapping
{
    std::string format;
    std::string pathPattern;
    std::string commit;
    std::string branch;
    std::optional<int> pullRequest;
    std::string machine;
    std::string machineFromTag;
    std::optional<Time> date;
    Tags tags;
    std::string benchmark;
    /// For a file that names no benchmark; with none, its path names it.
    std::string nameOfNameless;

    /// The flags that say the same, quoted for a shell.
    std::string asFlags() const;
};

/// One file, or one version of a file.
struct InputFile
{
    /// What messages call it.
    std::string name;
    /// What a path pattern sees: the path below the folder or repository that is being imported.
    std::string path;
    std::string bytes;
    /// When it was written, for runs that have neither a commit nor a date.
    std::optional<Time> time;
    std::string resultsCommit;
    /// The source commit that the message of the results commit names.
    std::string commitInMessage;
    /// The results commit only moved these bytes here from another path.
    bool wasMoved = false;
};

/// Turns files into checked runs that know their commit, machine and benchmark.
class RunReader
{
public:
    /// Throws InputError if the format or the pattern is unknown.
    explicit RunReader(Mapping mapping);

    /// Nothing for a file that is no result file. Throws InputError for a damaged one.
    std::optional<std::vector<Run>> read(InputFile file, Warnings &warnings) const;

private:
    void place(Run &run, const InputFile &file, const PathFields &fields) const;
    std::string machineOf(const Run &run, const PathFields &fields, bool hasSeveralCards) const;

    Mapping m_mapping;
    const Format *m_format = nullptr;
    std::optional<PathPattern> m_pattern;
};

} // namespace benchtrail
