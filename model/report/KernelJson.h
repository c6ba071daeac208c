#pragma once

#include "model/answers/KernelHistory.h"
#include "model/kernels/KernelSide.h"
#include "model/report/JsonWriter.h"

namespace benchtrail {

/// Writes the kernel's known facts. Published runs contain these fields too, so never rename or
/// remove one.
void writeFacts(JsonWriter &json, const Kernel &kernel);

void writeFields(JsonWriter &json, const KernelSide &side);
void writeFields(JsonWriter &json, std::span<const Explanation> explanations);
void writeFields(JsonWriter &json, std::span<const KernelHistory> histories);

/// Writes the list `kernels`, with only the kernels that changed.
void writeChangedKernels(JsonWriter &json, std::span<const Explanation> explanations);

} // namespace benchtrail
