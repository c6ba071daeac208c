#pragma once

#include "model/answers/GoldenList.h"
#include "model/report/TextTable.h"
#include "model/results/Timeline.h"
#include "model/triage/Agenda.h"
#include "model/triage/Incident.h"
#include "model/verdicts/Backtest.h"
#include "model/verdicts/Comparison.h"

namespace benchtrail {

std::string seriesText(std::span<const Series> series, const SmallestChanges &smallest,
                       Colour colour);
std::string findingsText(std::span<const Finding> findings, const Timeline &timeline,
                         Colour colour);

std::string incidentsText(std::span<const Incident> incidents, const Agenda &agenda,
                          const Timeline &timeline);

/// Lists the first `top` rows of each comparison.
std::string reportText(const Report &report, std::size_t top, Colour colour);

std::string goldensText(std::span<const ListedGolden> goldens, Colour colour);

std::string unstableText(std::span<const UnstableSeries> unstable, const Timeline &timeline);

} // namespace benchtrail
