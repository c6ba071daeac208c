#pragma once

#include "model/Comparison.h"
#include "model/Incident.h"
#include "model/Timeline.h"
#include "model/report/JsonWriter.h"

namespace benchtrail {

// The fields of `--json`. Scripts rely on them: add, but never rename or remove.

void writeFields(JsonWriter &json, const Series &series);
void writeFields(JsonWriter &json, const Series &series, const Point &point, const Commit &commit);
void writeFields(JsonWriter &json, const Finding &finding, const Timeline &timeline);
void writeFields(JsonWriter &json, const Incident &incident, const Timeline &timeline);
void writeFields(JsonWriter &json, const Report &report);

} // namespace benchtrail
