#include "model/report/BacktestReport.h"

#include "model/base/Text.h"
#include "model/results/Numbers.h"
#include "model/statistics/Noise.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

void writeAlarms(JsonWriter &json, const Alarms &alarms)
{
    const auto shareOf = [&](std::size_t count) {
        return alarms.replayed > 0 ? std::optional(alarms.shareOf(count)) : std::nullopt;
    };
    json.field("commits", alarms.replayed);
    json.field("red", shareOf(alarms.red));
    json.field("wrongly_red", shareOf(alarms.wronglyRed));
}

void writeMachine(JsonWriter &json, const MachineBacktest &machine)
{
    json.field("machine", machine.machine);
    writeAlarms(json, machine.alarms);
    json.field("smallest_change", machine.smallestChange);
    json.list("noisiest", [&] {
        for (const NoisySeries &series : machine.noisiest) {
            json.entry([&] {
                json.field("benchmark", series.key.benchmark);
                json.field("metric", series.key.metric);
                json.field("false_alarms", series.falseAlarms);
                json.field("smallest_change", series.smallestChange);
            });
        }
    });
}

} // namespace

std::string formatShare(const Alarms &alarms, std::size_t count)
{
    return alarms.replayed == 0 ? "–"
                                : fmt::format("{:.1f}% ({})", 100 * alarms.shareOf(count), count);
}

std::string backtestLine(const Backtest &backtest)
{
    const Alarms &alarms = backtest.alarms;
    if (backtest.machines.empty())
        return "There is nothing to replay: no series of the main line has a better direction and "
               "is not muted.";
    if (alarms.replayed == 0)
        return fmt::format(
            "No commit could be replayed: that takes {} results of a benchmark on the "
            "main line. Import more of its history.",
            leastNoiseHistory + 1 + pointsOfHindsight);
    return fmt::format("Of {} replayed as pull requests, {} would have been red, and {} wrongly: a "
                       "regression went back by itself. The false_alarm_budget is {:.3g}%.",
                       counted(alarms.replayed, "commit"), formatShare(alarms, alarms.red),
                       formatShare(alarms, alarms.wronglyRed), 100 * backtest.budget);
}

std::string backtestText(const Backtest &backtest, Colour colour)
{
    if (backtest.alarms.replayed == 0)
        return backtestLine(backtest) + "\n";
    TextTable machines({{"machine"},
                        {"commits", Align::Right},
                        {"red", Align::Right},
                        {"wrongly red", Align::Right},
                        {"smallest change", Align::Right}});
    TextTable noisiest({{"noisiest"},
                        {"metric"},
                        {"machine"},
                        {"false alarms", Align::Right},
                        {"smallest change", Align::Right}});
    bool hasNoisy = false;
    for (const MachineBacktest &machine : backtest.machines) {
        const Alarms &alarms = machine.alarms;
        machines.addRow(
            {{machine.machine},
             {std::to_string(alarms.replayed)},
             {formatShare(alarms, alarms.red)},
             {formatShare(alarms, alarms.wronglyRed),
              alarms.shareOf(alarms.wronglyRed) > backtest.budget ? Tone::Bad : Tone::Plain},
             {formatFraction(machine.smallestChange)}});
        for (const NoisySeries &series : machine.noisiest) {
            hasNoisy = true;
            noisiest.addRow({{series.key.benchmark},
                             {series.key.metric},
                             {series.key.machine},
                             {std::to_string(series.falseAlarms)},
                             {formatFraction(series.smallestChange)}});
        }
    }
    return fmt::format(
        "{}\n\n{}\nThe smallest change is the slowdown that one run would catch in a "
        "typical benchmark today.\n{}",
        backtestLine(backtest), machines.render(colour),
        hasNoisy ? "\n" + noisiest.render(colour) : "");
}

void writeFields(JsonWriter &json, const Backtest &backtest)
{
    json.field("false_alarm_budget", backtest.budget);
    writeAlarms(json, backtest.alarms);
    json.list("machines", [&] {
        for (const MachineBacktest &machine : backtest.machines)
            json.entry([&] { writeMachine(json, machine); });
    });
}

} // namespace benchtrail
