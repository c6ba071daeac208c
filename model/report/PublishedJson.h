#pragma once

#include "model/Decision.h"
#include "model/Run.h"
#include "model/report/JsonWriter.h"

#include <string>

namespace benchtrail {

// The files of a team's results branch. Every later release must read them: only ever add fields.

std::string publishedJson(const Run &run);
std::string publishedJson(const Decision &decision);
void writeFields(JsonWriter &json, const Decision &decision);

} // namespace benchtrail
