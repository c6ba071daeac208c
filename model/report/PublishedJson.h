#pragma once

#include "model/report/JsonWriter.h"
#include "model/results/Run.h"
#include "model/triage/Decision.h"

#include <string>

namespace benchtrail {

// The files of a team's results branch. Every later release must read them: only ever add fields.

std::string publishedJson(const Run &run);
std::string publishedJson(const Decision &decision);
void writeFields(JsonWriter &json, const Decision &decision);

} // namespace benchtrail
