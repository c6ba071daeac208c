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

// A list of checks is a text as a run's tag stores it: the names, sorted and joined by commas.

std::string joinedChecks(std::string_view some, std::string_view others);
std::string skippedChecksOf(const Tags &runTags);
bool wasSkipped(std::string_view check, const Tags &runTags);
/// Returns the "VALIDATION SKIPPED: …" notice that is shown with such results.
std::string skippedChecksNotice(std::string_view list);

} // namespace benchtrail
