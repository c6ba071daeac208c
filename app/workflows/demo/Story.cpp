#include "app/workflows/demo/Story.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <random>

namespace benchtrail::demo {
namespace {

/// A random number generator that is seeded by a string. It avoids the distributions of <random>,
/// because their results differ between standard libraries.
class Dice
{
public:
    explicit Dice(const std::string &seed)
    {
        std::uint64_t hash = 0;
        for (const char c : seed)
            hash = hash * 1099511628211ULL + static_cast<unsigned char>(c);
        m_engine.seed(hash);
    }

    double uniform() { return (static_cast<double>(m_engine() >> 11U) + 0.5) * 0x1p-53; }

    double normal()
    {
        const double radius = std::sqrt(-2 * std::log(uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }

    template <typename List>
    auto pick(const List &list)
    {
        return list.at(m_engine() % list.size());
    }

private:
    std::mt19937_64 m_engine;
};

} // namespace

ModelFigures afterEvents(ModelFigures figures, Build build)
{
    const std::string_view name = figures.name;
    const int commit = build.commit;
    const auto change = [&](double timeFactor, int dispatches, double sizeFactor) {
        figures.milliseconds *= timeFactor;
        figures.dispatches += dispatches;
        figures.bytes = static_cast<int>(figures.bytes * sizeFactor);
    };
    if (name == "prefill" && commit >= prefillSpeedUp)
        change(0.88, -32, 1);
    if (name == "decode")
        change(std::pow(1.001, std::clamp(commit, driftStart, driftEnd) - driftStart), 0, 1);
    if (name == "vae" && commit >= vaeRegression && commit < vaeRevert)
        change(1.16, 12, 1.03);
    if (commit >= llvmBump)
        change(1.04, 0, 1.018);
    if ((name == "unet" || name == "punet_int8") && commit >= fusionRegression)
        change(name == "unet" ? 1.15 : 1.07, 65, 1);
    if (build.push > 0 && name == "clip")
        change(1.12, 24, 1);
    if (build.push > 0 && name == "prefill")
        change(0.91, 0, 1.025);
    return figures;
}

std::span<const ModelFigures> models()
{
    static constexpr std::array<ModelFigures, 12> all = {
        {{"sdxl", "unet", 255, 1236, 2'280'000},
         {"sdxl", "clip", 14.5, 967, 860'000},
         {"sdxl", "vae", 310, 208, 840'000},
         {"sdxl", "punet_int8", 52, 1419, 2'010'000},
         {"sd3", "mmdit", 186, 1730, 2'940'000},
         {"sd3", "t5_encoder", 41, 604, 720'000},
         {"llama_8b", "prefill", 38, 742, 1'460'000},
         {"llama_8b", "decode", 9.2, 678, 1'320'000},
         {"whisper", "encoder", 23, 389, 610'000},
         {"whisper", "decoder", 4.1, 512, 690'000},
         {"vision", "resnet50", 1.9, 74, 410'000},
         {"vision", "vit_large", 7.6, 294, 380'000}}};
    return all;
}

std::span<const Runner> runners()
{
    static constexpr std::array<Runner, 3> all = {
        {{"mi250", Suite::Sharktank, 2.1, 0.009, 0.5, lastRunOfQuietRunner},
         {"mi300", Suite::TorchModels, 1, 0.006, 0.9, commitCount},
         {"mi325", Suite::TorchModels, 0.87, 0.008, 0.7, commitCount}}};
    return all;
}

std::string subjectOf(int commit)
{
    static const std::map<int, const char *> planted = {
        {prefillSpeedUp, "[Codegen] Fuse softmax into the attention kernel"},
        {vaeRegression, "[GPU] Lower convolutions through im2col"},
        {vaeRevert, "Revert \"[GPU] Lower convolutions through im2col\""},
        {llvmBump, "Bump LLVM"},
        {tileRegression, "[GPU] Use narrower tiles for bf16 matmuls (#1300)"},
        {fusionRegression, "[Dispatch] Stop fusing pad into convolutions"}};
    if (const auto found = planted.find(commit); found != planted.end())
        return found->second;
    static constexpr std::array areas = {"Codegen", "Stream", "Flow", "HAL",
                                         "Runtime", "GPU",    "Docs", "CI"};
    static constexpr std::array verbs = {"Simplify", "Add a test for", "Tidy",
                                         "Document", "Verify",         "Rename"};
    static constexpr std::array objects = {
        "the tiling interface", "buffer aliasing",    "layout propagation",  "the pass pipeline",
        "constant hoisting",    "the command buffer", "vector distribution", "shape inference"};
    Dice dice(fmt::format("subject {}", commit));
    const char *area = dice.pick(areas);
    const char *verb = dice.pick(verbs);
    return fmt::format("[{}] {} {}", area, verb, dice.pick(objects));
}

std::optional<std::string> releaseAt(int commit)
{
    return commit % 80 == 40 ? std::optional(fmt::format("v3.{}.0", commit / 80)) : std::nullopt;
}

bool runs(const Runner &runner, Build build)
{
    const int commit = build.commit;
    const bool isAlwaysRun = releaseAt(commit) || commit == pullRequestFork
                             || commit == commitCount - 1 || commit == runner.lastCommit;
    return commit <= runner.lastCommit
           && (isAlwaysRun
               || Dice(fmt::format("{} runs {}", runner.name, commit)).uniform()
                      < runner.measuredShare);
}

std::optional<ModelFigures> measure(const ModelFigures &model, const Runner &runner, Build build)
{
    Dice dice(fmt::format("{} on {} at {} {}", model.name, runner.name, build.commit, build.push));
    const bool isBroken =
        std::string_view(model.name) == "encoder" && build.commit >= 204 && build.commit < 212;
    if (isBroken || (dice.uniform() < 0.003 && build.push == 0))
        return std::nullopt;
    ModelFigures figures = afterEvents(model, build);
    figures.milliseconds *= runner.slowness * std::exp(runner.noise * dice.normal());
    if (dice.uniform() < 0.012)
        figures.milliseconds *= 1.05 + 0.1 * dice.uniform();
    return figures;
}

std::vector<KernelTiming> measureKernels(const Runner &runner, Build build)
{
    std::vector<KernelTiming> timings;
    for (const std::string_view type : {"bf16", "f16", "f32"}) {
        for (int size = 256; size <= 16384; size *= 2) {
            const std::string name = fmt::format("gemm/dtype={}/N={}", type, size);
            Dice dice(
                fmt::format("{} on {} at {} {}", name, runner.name, build.commit, build.push));
            const double work = std::pow(size / 4096.0, 3)
                                * (type == "f32"   ? 1.1
                                   : type == "f16" ? 0.24
                                                   : 0.3);
            const bool isHit = type == "bf16" && size >= 4096 && build.commit >= tileRegression;
            timings.push_back({name, (0.008 + work) * (isHit ? 1.11 : 1) * runner.slowness
                                         * std::exp(runner.noise * dice.normal())});
        }
    }
    return timings;
}

} // namespace benchtrail::demo
