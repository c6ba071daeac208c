#pragma once

#include "model/Comparison.h"
#include "model/Incident.h"
#include "model/Timeline.h"
#include "model/report/TextTable.h"

namespace benchtrail {

std::string seriesText(std::span<const Series> series, Colour colour);
std::string findingsText(std::span<const Finding> findings, const Timeline &timeline,
                         Colour colour);

std::string incidentsText(std::span<const Incident> incidents, std::span<const Finding> findings,
                          const Timeline &timeline);

/// Lists the first `top` rows of each comparison.
std::string reportText(const Report &report, std::size_t top, Colour colour);

} // namespace benchtrail
