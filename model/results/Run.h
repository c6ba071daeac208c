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

/// The path shown for results that were piped in.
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

/// A baseline build that was measured again in the run's own CI job. It stays attached to the run,
/// and is not part of any trend.
struct JobBaseline
{
    /// The name of the baseline, such as main.
    std::string label;
    std::string commit;
    Tags tags;
    std::vector<Result> results;
};

struct KernelSet;

/// Kernels stored with a run as evidence. They never form a series.
struct AttachedKernels
{
    /// The kernels belong to this benchmark and to all below it. If empty, they belong to the whole
    /// run.
    std::string benchmark;
    std::shared_ptr<const KernelSet> set;
};

struct Run
{
    /// The commit's name is empty if it is unknown what was built.
    Commit commit;
    /// The result file named no commit, so it was inferred from the results commit that added the
    /// file.
    bool isCommitInferred = false;
    std::string machine;
    /// The compile target that the machine is or runs.
    std::string target;
    std::optional<Time> time;
    /// When the run's file was written. It is used if the run states no time.
    std::optional<Time> fileTime;
    std::string branch;
    std::optional<int> pullRequest;
    Tags tags;
    Origin origin;
    std::vector<Result> results;
    /// A prefix for each benchmark's name. It is left out of the fingerprint, because the same run
    /// has it or not depending on how many suites its file holds.
    std::string suitePrefix;
    /// A later version of its file may hold the same run with more rows.
    bool mayGrow = false;
    std::vector<JobBaseline> baselines;
    /// Identifies the run among those of its commit; see fingerprintOf().
    std::string fingerprint;
    /// The run is a published copy of one that was already stored in some database.
    bool isPublished = false;
    /// The fingerprints of the wrong runs that this one corrected.
    std::vector<std::string> replaces;

    Variant variant;
    /// The first release imported this run, from a format that is now read differently.
    bool isFormerReading = false;
    /// The benchmarks have only parameters so far, such as "/N=16". The file's name will be put
    /// first.
    bool isNamedByFile = false;
    /// At most one binary and one profile for each benchmark.
    std::vector<AttachedKernels> kernels;
};

/// Returns a digest of the machine, the stated time and the results. Existing databases depend on
/// it, so it must never change. It leaves out all that a copy of the run may lose: the path, the
/// branch, the tags and the order of the results.
std::string fingerprintOf(const Run &run);

std::string digestOf(std::string_view bytes);
/// A digest that fits an integer column.
std::int64_t shortDigestOf(std::string_view bytes);

} // namespace benchtrail
