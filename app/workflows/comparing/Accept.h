#pragma once

#include "importers/RunReader.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"

#include <set>

namespace benchtrail {

struct AcceptRequest
{
    /// A revision, a result file or a result folder. Empty if only `settings` are given.
    std::string revision;
    std::string glob = "*";
    Mapping mapping;
    /// The values of --set, each written as BENCHMARK:METRIC:MACHINE=VALUE.
    std::vector<std::string> settings;
    std::string reason;
    /// If not empty, only these series of the revision are accepted.
    std::set<SeriesKey> only;
};

struct GoldenChange
{
    SeriesKey key;
    std::string file;
    /// The values as they are written in the file. `before` is empty for a new golden.
    std::string before;
    std::string after;
};

struct FileEdit
{
    /// The path relative to the project's root.
    std::string file;
    std::string before;
    std::string after;
};

/// The edits that accepting would make.
struct Acceptance
{
    std::vector<GoldenChange> changes;
    std::vector<FileEdit> files;

    std::string diff() const;
    /// Writes all files or none. Throws InputError if one has changed since it was read.
    void write(const std::filesystem::path &root) const;
};

/// Works out the edits without writing them. An existing golden is changed in whichever file holds
/// it, and a new one is added to benchtrail.goldens.toml. Throws InputError unless every value can
/// be accepted.
Acceptance planAcceptance(const Project &project, const AcceptRequest &request, Warnings &warnings,
                          Progress &progress);
/// Plans and writes under one lock, so that concurrent calls do not lose each other's edits.
Acceptance acceptGoldens(const Project &project, const AcceptRequest &request, Warnings &warnings,
                         Progress &progress);

} // namespace benchtrail
