#pragma once

#include "model/results/Point.h"
#include "model/results/Series.h"

#include <map>
#include <memory>

namespace benchtrail {

enum class RunId : std::int64_t {};

using Tags = std::map<std::string, std::string>;

namespace tags {
inline constexpr const char *host = "host";
inline constexpr const char *driver = "driver";
inline constexpr const char *gpu = "gpu";
/// The compiler that built what was measured, with its version.
inline constexpr const char *toolchain = "toolchain";
/// The source repository, as a web address or as GitHub's owner/name.
inline constexpr const char *repository = "repository";
/// The checks that were skipped when the run was imported.
inline constexpr const char *skippedChecks = "validation_skipped";
inline constexpr const char *cpu = "cpu";
/// "true" if the tree that was built had uncommitted changes.
inline constexpr const char *dirty = "dirty";
/// What measured it, such as hip or cuda. Results of different back ends are never compared.
inline constexpr const char *backend = "backend";
/// Why a value should be doubted.
inline constexpr const char *flag = "flag";
/// The command that ran the benchmark.
inline constexpr const char *command = "command";
/// The revision of the benchmark's own source.
inline constexpr const char *revision = "revision";
/// The name that the producer wrote, where the benchmark's name differs from it.
inline constexpr const char *originalName = "name";
inline constexpr const char *message = "message";
/// A digest of the benchmark's code. Values of different code are not compared.
inline constexpr const char *codeDigest = "code_digest";
/// A digest of the program that was timed.
inline constexpr const char *binaryHash = "binary_hash";
/// The step to which a value was rounded, in its base unit, where that step is coarse.
inline constexpr const char *roundedTo = "rounded_to";
/// What a value that could not be measured is known not to exceed, in its base unit.
inline constexpr const char *atMost = "at_most";
} // namespace tags

/// What one run measured for one benchmark and metric, in base units.
struct Result
{
    std::string benchmark;
    std::string metric;
    std::string unit;
    Better better = Better::None;
    Kind kind = Kind::Noisy;
    Samples samples;
    Tags tags;
    StatedFamily family;
    NameFit nameFit = NameFit::Exact;
};

/// What stands for the path of results that were piped in.
inline constexpr const char *standardInputName = "standard input";

struct Origin
{
    std::string path;
    std::string format;
    /// The commit of the results branch that brought this version of the file.
    std::string resultsCommit;

    /// The path, or as git writes a version of it: commit:path.
    std::string name() const;
};

/// Another build that the run's own job measured again. It stays with the run, and feeds no trend.
struct JobBaseline
{
    /// What it stands for, such as main.
    std::string label;
    std::string commit;
    Tags tags;
    std::vector<Result> results;
};

struct KernelSet;

/// Evidence on a run, which makes no series.
struct AttachedKernels
{
    /// Also stands for the benchmarks below that name. Empty for all of the run's.
    std::string benchmark;
    std::shared_ptr<const KernelSet> set;
};

struct Run
{
    /// Its name is empty when nothing says what was built.
    Commit commit;
    /// The commit is not the run's own word, but that of the results commit that brought its file.
    bool isCommitInferred = false;
    std::string machine;
    /// The compile target that the machine is or runs.
    std::string target;
    std::optional<Time> time;
    /// When its file was written, which stands in for a time that is not stated.
    std::optional<Time> fileTime;
    std::string branch;
    std::optional<int> pullRequest;
    Tags tags;
    Origin origin;
    std::vector<Result> results;
    /// Goes before each benchmark's name, but not into the fingerprint, since it comes and goes.
    std::string suitePrefix;
    /// A later version of its file may hold the same run with more rows.
    bool mayGrow = false;
    std::vector<JobBaseline> baselines;
    /// Identifies the run among those of its commit; see fingerprintOf().
    std::string fingerprint;
    /// It is the copy of a run that was stored somewhere before.
    bool isPublished = false;
    /// The fingerprints of the wrong runs that this one corrected.
    std::vector<std::string> replaces;

    Variant variant;
    /// The first release read it, from a file that is now read in another way.
    bool isFormerReading = false;
    /// Its benchmarks are only parameters, such as "/N=16", which the name of its file precedes.
    bool isNamedByFile = false;
    /// At most one binary and one profile for each benchmark.
    std::vector<AttachedKernels> kernels;
};

/// A digest of the machine, the stated time and the results. Stored databases depend on it, so it
/// never changes, and it leaves out all that a copy may lose: path, branch, tags, order of results.
std::string fingerprintOf(const Run &run);

std::string digestOf(std::string_view bytes);
/// A digest that fits an integer column.
std::int64_t shortDigestOf(std::string_view bytes);

} // namespace benchtrail
