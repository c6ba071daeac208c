#pragma once

#include "model/report/JsonWriter.h"
#include "model/results/Run.h"
#include "model/triage/Decision.h"

#include <string>

namespace benchtrail {

// The files on a team's results branch. Every later release must be able to read them, so never
// rename or remove a field.

std::string publishedJson(const Run &run);
std::string publishedJson(const Decision &decision);
void writeFields(JsonWriter &json, const Decision &decision);

} // namespace benchtrail
