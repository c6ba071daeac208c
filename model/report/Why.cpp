#include "model/report/Why.h"

#include "model/base/Text.h"
#include "model/report/KernelSentences.h"
#include "model/report/MarkdownText.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {
namespace {

/// Returns up to `most` sentences on one benchmark. A sentence that holds on only some of its
/// machines names the first of them.
std::string sentencesOfBenchmark(std::span<const Explanation *const> explanations, std::size_t most)
{
    std::vector<std::vector<std::string>> all;
    for (const Explanation *explanation : explanations)
        all.push_back(sentencesOf(*explanation));
    std::vector<std::string> seen;
    std::vector<std::string> chosen;
    for (std::size_t rank = 0; rank < most; ++rank) {
        for (std::size_t i = 0; i < all.size() && chosen.size() < most; ++i) {
            if (rank >= all[i].size() || std::ranges::count(seen, all[i][rank]) > 0)
                continue;
            const std::string &sentence = seen.emplace_back(all[i][rank]);
            const bool isOfAll =
                std::ranges::all_of(all, [&](const std::vector<std::string> &other) {
                    return std::ranges::count(other, sentence) > 0;
                });
            chosen.push_back(
                isOfAll || explanations[i]->place.machine.empty()
                    ? sentence
                    : fmt::format("{} ({}).", sentence.substr(0, sentence.size() - 1),
                                  markdownText(elided(explanations[i]->place.machine, 40))));
        }
    }
    return joined(chosen, " ");
}

} // namespace

std::string whyOf(std::vector<const Explanation *> explanations, std::size_t benchmarksNamed)
{
    std::erase_if(explanations, [](const Explanation *one) { return !one->isComparable; });
    std::stable_partition(explanations.begin(), explanations.end(), [](const Explanation *one) {
        return worseKernelCount({one, 1}) > 0;
    });
    std::vector<std::vector<const Explanation *>> benchmarks;
    for (const Explanation *one : explanations) {
        const auto known = std::ranges::find_if(benchmarks, [&](const auto &ofBenchmark) {
            return ofBenchmark.front()->place.benchmark == one->place.benchmark
                   && ofBenchmark.front()->isOfProfiles() == one->isOfProfiles();
        });
        (known == benchmarks.end() ? benchmarks.emplace_back() : *known).push_back(one);
    }
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < std::min(benchmarks.size(), benchmarksNamed); ++i) {
        const std::string &name = benchmarks[i].front()->place.benchmark;
        parts.push_back(fmt::format(
            "{}{}", benchmarks.size() > 1 && !name.empty() ? codeSpan(elided(name, 60)) + ": " : "",
            sentencesOfBenchmark(benchmarks[i], benchmarks.size() == 1 ? 3
                                                : i == 0               ? 2
                                                                       : 1)));
    }
    if (benchmarks.size() > benchmarksNamed)
        parts.push_back(
            fmt::format("Kernels were compared in {}.",
                        counted(benchmarks.size() - benchmarksNamed, "more benchmark")));
    return joined(parts, " ");
}

std::string whyOf(std::span<const Explanation> explanations, std::size_t benchmarksNamed)
{
    std::vector<const Explanation *> all;
    for (const Explanation &explanation : explanations)
        all.push_back(&explanation);
    return whyOf(std::move(all), benchmarksNamed);
}

} // namespace benchtrail
