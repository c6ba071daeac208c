#pragma once

#include "importers/RunReader.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"

#include <set>

namespace benchtrail {

struct AcceptRequest
{
    /// A revision, or a result file or folder; empty if there are only settings.
    std::string revision;
    std::string glob = "*";
    Mapping mapping;
    /// Each BENCHMARK:METRIC:MACHINE=VALUE.
    std::vector<std::string> settings;
    std::string reason;
    /// Unless it is empty, only these series of the revision are accepted.
    std::set<SeriesKey> only;
};

struct GoldenChange
{
    SeriesKey key;
    std::string file;
    /// As written in the file; the first is empty for a new golden.
    std::string before;
    std::string after;
};

struct FileEdit
{
    /// Relative to the project.
    std::string file;
    std::string before;
    std::string after;
};

/// What accepting would change.
struct Acceptance
{
    std::vector<GoldenChange> changes;
    std::vector<FileEdit> files;

    std::string diff() const;
    /// Writes all files or none. Throws InputError if one has changed since it was read.
    void write(const std::filesystem::path &root) const;
};

/// Rewrites only the values concerned, in whichever file has them, and adds new goldens to ours.
/// Throws InputError unless every value can be accepted.
Acceptance planAcceptance(const Project &project, const AcceptRequest &request, Warnings &warnings,
                          Progress &progress);
/// Plans and writes in one turn, so that several at once all take effect.
Acceptance acceptGoldens(const Project &project, const AcceptRequest &request, Warnings &warnings,
                         Progress &progress);

} // namespace benchtrail
