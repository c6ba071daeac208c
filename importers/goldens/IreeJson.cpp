#include "importers/formats/IreeNames.h"
#include "importers/goldens/IreeGoldens.h"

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

} // namespace

std::vector<Golden> readIreeJsonGoldens(const ResultFile &file)
{
    const Json test = file.requireJson();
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
            if (isTime) {
                golden.tolerance = factorOr(test.find("tolerance_factor"), 1.1);
                golden.statistic = Statistic::Minimum;
            }
        }
    }
    return goldens;
}

} // namespace benchtrail
