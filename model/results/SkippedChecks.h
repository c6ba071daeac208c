#pragma once

#include "model/results/Run.h"

#include <string>
#include <string_view>

namespace benchtrail {

namespace checks {
inline constexpr const char *finite = "finite";
inline constexpr const char *negative = "negative";
inline constexpr const char *zeroTime = "zero-time";
inline constexpr const char *unit = "unit";
inline constexpr const char *pin = "pin";
} // namespace checks

// A list of checks is their names in order, joined by commas, as a run's tag holds it.

std::string joinedChecks(std::string_view some, std::string_view others);
std::string skippedChecksOf(const Tags &runTags);
bool wasSkipped(std::string_view check, const Tags &runTags);
/// "VALIDATION SKIPPED: …", for results that are shown.
std::string skippedChecksNotice(std::string_view list);

} // namespace benchtrail
