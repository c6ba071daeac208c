#include "app/workflows/demo/DemoKernels.h"

#include "app/workflows/demo/Story.h"
#include "model/kernels/Occupancy.h"
#include "model/store/Catalog.h"
#include "model/store/Forgetting.h"
#include "model/store/Kernels.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace benchtrail::demo {
namespace {

/// Only the runners of this target report compile statistics separately from their timings.
constexpr const char *target = "gfx942";

/// The made-up facts of a kernel, before its symbol gets a dispatch number.
struct Design
{
    std::string name;
    double calls = 0;
    double codeSize = 0;
    std::int64_t registers = 0;
    std::int64_t shared = 0;
    double matrixInstructions = 0;
    double scratch = 0;
};

/// The kernels of a model before any event of the story. The table gives calls and code size as
/// shares of the model's totals, and the loop turns those shares into numbers.
std::vector<Design> firstDesigns(const ModelFigures &model)
{
    const std::string_view family = model.family;
    const bool hasConvolutions = family == "sdxl" && std::string_view(model.name) != "clip";
    const int width = family == "sdxl" ? 1280 : family == "llama_8b" ? 4096 : 1024;
    std::vector<Design> designs = {
        {fmt::format("reduction_4096x{}_f32", width), 0.15, 0.03, 40, 32},
        {fmt::format("matmul_4096x{0}x{0}_f16xf16xf32", width), 0.25, 0.13, 120, 16384, 64},
        {fmt::format("attention_2x20x{}x64xf16", width), 0.05, 0.17, 160, 16384, 96},
        {fmt::format("matmul_4096x{}x{}_f16xf16xf32", width, 4 * width), 0.1, 0.16, 248, 32768,
         128},
        {hasConvolutions ? "conv_2x64x64x640x3x3x320_f16xf16xf32"
                         : "batch_matmul_20x256x256x64_f16xf16xf32",
         0.1, 0.19, 96, 8192, 72},
        {fmt::format("elementwise_4096x{}_f16", width), 0, 0.02, 24}};
    double calls = 0;
    for (Design &design : designs) {
        design.calls = &design == &designs.back() ? model.dispatches - calls
                                                  : std::round(design.calls * model.dispatches);
        calls += design.calls;
        design.codeSize = 4 * std::round(design.codeSize * model.bytes / 4);
    }
    return designs;
}

std::vector<Design> designsAt(const ModelFigures &model, Build build)
{
    std::vector<Design> designs = firstDesigns(model);
    Design &attention = designs[2];
    Design &widestMatmul = designs[3];
    const std::string_view name = model.name;
    if (build.commit >= llvmBump) {
        for (Design &design : designs)
            design.codeSize = 4 * std::round(design.codeSize * 1.025 / 4);
        designs[1].registers = 132;
        widestMatmul.registers = 256;
        widestMatmul.scratch = name == "unet" ? 272 : 0;
    }
    if (build.push > 0 && (name == "clip" || name == "prefill")) {
        attention.shared = 32768;
        attention.scratch = name == "clip" ? 144 : 0;
    }

    // When an event changes the model's dispatch count, add a kernel or change its calls to match.
    const auto insert = [&](std::size_t index, const char *kernel, double calls) {
        designs.insert(designs.begin() + static_cast<std::ptrdiff_t>(index),
                       {kernel, calls, 1480, 16});
    };
    const double added = afterEvents(model, build).dispatches - model.dispatches;
    if (name == "prefill" && added == 0) {
        designs.back().calls -= 32;
        insert(2, "softmax_32x128x128xf32", 32);
    } else if (name == "prefill") {
        designs.back().calls += added;
    } else if (added > 0) {
        insert(4,
               name == "vae"    ? "im2col_2x64x64x2880_f16"
               : name == "clip" ? "transpose_20x77x64_f16"
                                : "pad_2x66x66x320_f16",
               added);
    }
    return designs;
}

KernelSet kernelsAt(const ModelFigures &model, Build build)
{
    const ModelFigures figures = afterEvents(model, build);
    KernelSet set{KernelOrigin::Binary, {}, figures.bytes, figures.dispatches};
    for (const Design &design : designsAt(model, build)) {
        Kernel &kernel = set.kernels.emplace_back(
            Kernel{fmt::format("main_dispatch_{}_{}", set.kernels.size(), design.name), target});
        const Occupancy occupancy =
            occupancyOf(target, {design.registers, 32, design.shared, 256}).value();
        kernel[Fact::Registers] = static_cast<double>(design.registers);
        kernel[Fact::Scratch] = design.scratch;
        kernel[Fact::Shared] = static_cast<double>(design.shared);
        kernel[Fact::Occupancy] = static_cast<double>(occupancy.waves);
        kernel[Fact::MatrixInstructions] = design.matrixInstructions;
        kernel[Fact::CodeSize] = design.codeSize;
        kernel[Fact::Calls] = design.calls;
        kernel.occupancyLimit = occupancy.limit;
    }
    return set;
}

} // namespace

void attachDemoKernels(Store &store, const Rules &rules)
{
    const Catalog catalog = loadCatalog(store, rules);
    std::map<std::string, Build> builds;
    int push = 0;
    for (const Commit &commit : catalog.timeline.commits())
        builds[commit.name] = commit.onMain() ? Build{static_cast<int>(*commit.position)}
                                              : Build{pullRequestFork, ++push};
    std::vector<std::shared_ptr<const KernelSet>> distinct;
    std::vector<KernelsOfRun> attached;
    for (const StoredRun &run : findRuns(store, {})) {
        // Skip any results that the user has imported into the demo.
        if (run.machine != target || !run.origin.path.ends_with("/job_summary.json")
            || run.origin.resultsCommit.empty())
            continue;
        for (const ModelFigures &model : models()) {
            KernelSet set = kernelsAt(model, builds.at(run.commit));
            auto known =
                std::ranges::find_if(distinct, [&](const auto &other) { return *other == set; });
            if (known == distinct.end())
                known = distinct.insert(known, std::make_shared<const KernelSet>(std::move(set)));
            const AttachedKernels kernels{fmt::format("{}/{}", model.family, model.name), *known};
            attached.push_back({run.id, kernels});
        }
    }
    attachKernels(store, attached);
}

} // namespace benchtrail::demo
