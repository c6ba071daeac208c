#pragma once

#include "model/report/JsonWriter.h"
#include "model/report/TextTable.h"
#include "model/verdicts/Backtest.h"

#include <string>

namespace benchtrail {

/// How often the comment would have been red, and wrongly; or what is lacking to tell.
std::string backtestLine(const Backtest &backtest);
/// "7.5% (15)".
std::string formatShare(const Alarms &alarms, std::size_t count);

std::string backtestText(const Backtest &backtest, Colour colour);
void writeFields(JsonWriter &json, const Backtest &backtest);

} // namespace benchtrail
