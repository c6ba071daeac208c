#include "importers/formats/IreeNames.h"
#include "importers/goldens/IreeGoldens.h"
#include "model/base/Text.h"

#include <array>
#include <cmath>
#include <filesystem>

namespace benchtrail {
namespace {

struct Field
{
    const char *key;
    const char *metric;
    const char *unit;
};

constexpr std::array<Field, 5> fields = {
    {{"golden_time_ms", metrics::latency, "ms"},
     {"golden_dispatch", metrics::dispatches, units::count},
     {"golden_dispatch_count", metrics::dispatches, units::count},
     {"golden_size", metrics::size, units::bytes},
     {"golden_binary_size", metrics::size, units::bytes}}};

Golden goldenAt(const Json &value, const Field &field, SeriesKey key, const std::string &file)
{
    if (!value.is(JsonType::Number) || !std::isfinite(value.number()))
        value.fail("a golden must be a number");
    const Unit unit = parseUnit(field.unit);
    const Quantity amount{unit.toBase(value.number()), unit.base};
    return {std::move(key),
            amount,
            0,
            Statistic::Median,
            {file, value.offset(), value.spelling().size(), unit}};
}

std::string machineAmongMarkers(const Json &test)
{
    if (test.has("markers", JsonType::Array)) {
        for (const Json marker : test.at("markers").items()) {
            if (std::string machine = parseIreeName(marker.text()).machine; !machine.empty())
                return machine;
        }
    }
    return "*";
}

/// The config_name may be just "simple", so the target comes from the compile flags or the file's
/// name.
std::string targetOfTorchOps(const Json &config, const std::string &file)
{
    if (config.has("iree_compile_flags", JsonType::Array)) {
        for (const Json flag : config.at("iree_compile_flags").items()) {
            const std::string_view value = flag.text().substr(flag.text().find('=') + 1);
            if (flag.text().starts_with("--iree-rocm-target=")
                || flag.text().starts_with("--iree-hip-target="))
                return std::string(value);
        }
    }
    const std::string stem = std::filesystem::path(file).stem().string();
    if (std::string machine = parseIreeName(stem).machine; !machine.empty())
        return machine;
    // For a file such as gpu_vulkan_rdna3_O3, match any machine whose name contains "rdna3".
    std::vector<std::string_view> words = split(stem, '_');
    std::erase_if(words, [](std::string_view word) { return word.size() == 2 && word[0] == 'O'; });
    return words.empty() ? "*" : "*" + std::string(words.back()) + "*";
}

std::vector<Golden> readTorchOps(const Json &config, const std::string &file)
{
    const std::string target = targetOfTorchOps(config, file);
    const std::optional<Json> factor = config.find("tolerance_factor");
    std::vector<Golden> goldens;
    for (const Json time : config.at("golden_times_ms").members()) {
        Golden &golden = goldens.emplace_back(
            goldenAt(time, fields[0], {std::string(time.key()), metrics::latency, target}, file));
        golden.tolerance = (factor ? factor->number() : 1.1) - 1;
        golden.suite = ireeSuites::torchOps;
    }
    return goldens;
}

} // namespace

std::vector<Golden> readIreeJsonGoldens(const ResultFile &file)
{
    const Json test = file.requireJson();
    if (test.has("golden_times_ms", JsonType::Object))
        return readTorchOps(test, file.name);
    const std::filesystem::path path(file.name);
    const IreeName name = parseIreeName((path.parent_path().filename() / path.filename()).string());
    const auto factorOr = [](const std::optional<Json> &factor, double otherwise) {
        return (factor ? factor->number() : otherwise) - 1;
    };

    std::vector<Golden> goldens;
    for (const Field &field : fields) {
        const std::optional<Json> value = test.find(field.key);
        const bool isTime = std::string_view(field.metric) == metrics::latency;
        if (value && value->is(JsonType::Object)) { // sharktank_models: a value for each card
            const std::optional<Json> multipliers = test.find("golden_time_tolerance_multiplier");
            for (const Json ofCard : value->members()) {
                Golden &golden = goldens.emplace_back(
                    goldenAt(ofCard, field,
                             {name.benchmark, field.metric, std::string(ofCard.key())}, file.name));
                golden.suite = ireeSuites::sharktank;
                if (isTime) {
                    golden.tolerance =
                        factorOr(multipliers ? multipliers->find(ofCard.key()) : std::nullopt, 1);
                    golden.statistic = Statistic::Mean;
                }
            }
        } else if (value) {
            Golden &golden = goldens.emplace_back(
                goldenAt(*value, field,
                         {name.benchmark, field.metric,
                          name.machine.empty() ? machineAmongMarkers(test) : name.machine},
                         file.name));
            golden.suite = ireeSuites::torchModels;
            if (isTime) {
                golden.tolerance = factorOr(test.find("tolerance_factor"), 1.1);
                golden.statistic = Statistic::Minimum;
            }
        }
    }
    return goldens;
}

} // namespace benchtrail
