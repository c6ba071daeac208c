#pragma once

#include "model/report/JsonWriter.h"
#include "model/report/TextTable.h"
#include "model/verdicts/Backtest.h"

#include <string>

namespace benchtrail {

/// Returns a sentence on how often the PR comment would have been red, and how often wrongly, or on
/// why nothing could be replayed.
std::string backtestLine(const Backtest &backtest);
/// Formats `count` with its share of the replayed commits, as in "7.5% (15)".
std::string formatShare(const Alarms &alarms, std::size_t count);

std::string backtestText(const Backtest &backtest, Colour colour);
void writeFields(JsonWriter &json, const Backtest &backtest);

} // namespace benchtrail
