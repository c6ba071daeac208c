#include "model/results/Model.h"

#include "model/base/Text.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

namespace benchtrail {
namespace {

using Place = std::pair<std::string_view, std::string_view>; // benchmark, machine

/// Returns the name under which the compile statistics of an IREE benchmark's module are stored:
/// llama/decode_data_tiling gives llama_data_tiling.
std::string sharedModuleOf(std::string_view benchmark)
{
    const auto slash = benchmark.rfind('/');
    if (slash == std::string_view::npos)
        return {};
    std::string module(benchmark.substr(0, slash));
    if (contains(benchmark.substr(slash), "_data_tiling"))
        module += "_data_tiling";
    const auto version = benchmark.rfind("_v");
    if (version != std::string_view::npos && parseNumber(benchmark.substr(version + 2)))
        module += benchmark.substr(version);
    return module;
}

/// Returns the series of the one kind of CPU that the benchmark was compiled for. Empty if there
/// are several kinds, since it is unknown which one the machine has.
std::vector<std::size_t> seriesOfOnlyCpu(const std::map<Place, std::vector<std::size_t>> &own,
                                         std::string_view benchmark)
{
    const auto first = own.lower_bound({benchmark, cpuMachinePrefix});
    const auto isOfCpu = [&](auto place) {
        return place != own.end() && place->first.first == benchmark
               && place->first.second.starts_with(cpuMachinePrefix);
    };
    return isOfCpu(first) && !isOfCpu(std::next(first)) ? first->second
                                                        : std::vector<std::size_t>();
}

bool isCompileMetric(const Series &series)
{
    return series.kind == Kind::Exact || series.key.metric == metrics::dispatches
           || series.key.metric == metrics::size;
}

std::string targetOf(std::span<const Series> series, const std::vector<std::size_t> &members)
{
    for (const std::size_t member : members) {
        if (!series[member].target.empty())
            return series[member].target;
    }
    return targetOfCard(series[members.front()].key.machine);
}

} // namespace

std::string targetOfCard(std::string_view name)
{
    static const std::map<std::string_view, std::string_view> targets = {
        {"mi100", "gfx908"},  {"mi210", "gfx90a"},   {"mi250", "gfx90a"},  {"mi300", "gfx942"},
        {"mi308", "gfx942"},  {"mi325", "gfx942"},   {"mi350", "gfx950"},  {"mi355", "gfx950"},
        {"w7900", "gfx1100"}, {"rx7900", "gfx1100"}, {"r9700", "gfx1201"}, {"rx9070", "gfx1201"}};
    const std::string lower = lowerCase(name);
    // Beside a card's name, "32vcpu" is only the runner's size. So "cpu" wins over a card only as a
    // whole word.
    if (std::ranges::count(wordsOf(lower), "cpu") > 0)
        return "cpu";
    for (const auto &[card, target] : targets) {
        if (contains(lower, card))
            return std::string(target);
    }
    return contains(lower, "cpu") ? "cpu" : "";
}

bool isTarget(std::string_view name)
{
    return name == "cpu" || (name.size() > 3 && name.starts_with("gfx") && isDigit(name[3]));
}

std::vector<Model> groupIntoModels(std::span<const Series> series)
{
    std::map<Place, std::vector<std::size_t>> own;
    for (std::size_t i = 0; i < series.size(); ++i)
        own[{series[i].key.benchmark, series[i].key.machine}].push_back(i);

    std::map<Place, std::vector<std::size_t>> shown = own;
    std::set<std::size_t> shownBesideCard;
    for (auto &[place, members] : shown) {
        const std::string target = targetOf(series, members);
        auto compiled = own.find({place.first, target});
        if (compiled == own.end() || target == place.second)
            compiled = own.find({sharedModuleOf(place.first), target});
        std::vector<std::size_t> candidates =
            compiled == own.end() ? std::vector<std::size_t>() : compiled->second;
        if (target == "cpu" && place.second != target
            && !place.second.starts_with(cpuMachinePrefix))
            std::ranges::copy(seriesOfOnlyCpu(own, place.first), std::back_inserter(candidates));
        for (const std::size_t candidate : candidates) {
            const auto hasSameMetric = [&](std::size_t member) {
                return series[member].key.metric == series[candidate].key.metric;
            };
            if (isCompileMetric(series[candidate])
                && std::ranges::none_of(members, hasSameMetric)) {
                members.push_back(candidate);
                shownBesideCard.insert(candidate);
            }
        }
    }

    std::vector<Model> models;
    for (auto &[place, members] : shown) {
        if (std::ranges::all_of(own.at(place),
                                [&](std::size_t i) { return shownBesideCard.contains(i); }))
            continue;
        std::ranges::stable_sort(members, {},
                                 [&](std::size_t i) { return metricRank(series[i].key.metric); });
        if (models.empty() || models.back().benchmark != place.first)
            models.push_back({std::string(place.first)});
        models.back().machines.push_back({std::string(place.second), std::move(members)});
    }
    std::ranges::sort(models, isNaturallyBefore, &Model::benchmark);
    return models;
}

} // namespace benchtrail
