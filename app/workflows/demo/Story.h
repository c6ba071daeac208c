#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

// The story of the demo's made-up project. The importers and the detector know nothing of it.
// Events are given as indices of main-line commits.
namespace benchtrail::demo {

inline constexpr int commitCount = 400;
inline constexpr int prefillSpeedUp = 58;
inline constexpr int driftStart = 96;
inline constexpr int driftEnd = 216;
inline constexpr int vaeRegression = 140;
inline constexpr int vaeRevert = 171;
inline constexpr int llvmBump = 262;
inline constexpr int tileRegression = 300;
inline constexpr int lastRunOfQuietRunner = 321;
inline constexpr int fusionRegression = 348;
inline constexpr int pullRequestFork = 384;
inline constexpr const char *pullRequestBranch = "pr/tile-attention";

struct ModelFigures
{
    const char *family;
    const char *name;
    double milliseconds;
    int dispatches;
    int bytes;
};

enum class Suite { Sharktank, TorchModels };

struct Runner
{
    const char *name;
    Suite suite;
    /// Its timings are multiplied by this factor.
    double slowness;
    /// The relative standard deviation of its timings.
    double noise;
    /// The share of commits that the runner measures.
    double measuredShare;
    int lastCommit;
};

std::span<const ModelFigures> models();
std::span<const Runner> runners();

/// A commit of the main line, or a push of the pull request that branches off that commit.
struct Build
{
    int commit = 0;
    /// The number of the push to the pull request, or 0 on the main line.
    int push = 0;
};

std::string subjectOf(int commit);
std::optional<std::string> releaseAt(int commit);
bool runs(const Runner &runner, Build build);

/// Applies the story's events up to this build, which gives a model's figures without noise.
ModelFigures afterEvents(ModelFigures figures, Build build);

/// Returns the figures with noise, or nothing if the benchmark crashed. The same arguments always
/// give the same figures.
std::optional<ModelFigures> measure(const ModelFigures &model, const Runner &runner, Build build);

struct KernelTiming
{
    std::string name;
    double milliseconds = 0;
};

/// The timings of a GEMM family, whose parameters are the data type and the size.
std::vector<KernelTiming> measureKernels(const Runner &runner, Build build);

} // namespace benchtrail::demo
