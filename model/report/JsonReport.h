#pragma once

#include "model/answers/GoldenList.h"
#include "model/report/JsonWriter.h"
#include "model/results/Timeline.h"
#include "model/triage/Agenda.h"
#include "model/verdicts/Comparison.h"

namespace benchtrail {

// The fields of `--json`. Scripts rely on them: add, but never rename or remove.

/// Writes the fields benchmark, metric, machine and unit.
void writeSeriesKey(JsonWriter &json, const SeriesKey &key, std::string_view unit);
void writeFields(JsonWriter &json, const Series &series);
void writeFields(JsonWriter &json, const Series &series, const Point &point, const Commit &commit);
void writeFields(JsonWriter &json, const Finding &finding, const Timeline &timeline);
void writeFields(JsonWriter &json, const Incident &incident, const Timeline &timeline);
void writeUnstable(JsonWriter &json, std::span<const UnstableSeries> all, const Timeline &timeline);
void writeFields(JsonWriter &json, const Report &report);

void writeFields(JsonWriter &json, const ListedGolden &listed);

} // namespace benchtrail
