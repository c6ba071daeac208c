#pragma once

#include "model/answers/Sweep.h"
#include "model/report/JsonWriter.h"
#include "model/report/TextTable.h"

namespace benchtrail {

/// Returns a title such as "latency of gemm against N".
std::string titleOf(const SweepPanel &panel);

/// Returns a line such as "N=4096, bf16: 1.200 ms, ▲ +9.0% against v1".
std::string describe(const SweepPoint &point, const Curve &curve, const SweepPanel &panel);

/// A table for each panel, with a row for each point.
std::string sweepText(std::span<const SweepPanel> panels, Colour colour);

void writeCurves(JsonWriter &json, std::span<const SweepPanel> panels);

} // namespace benchtrail
