#pragma once

#include "model/statistics/Statistics.h"

#include <optional>

namespace benchtrail {

/// How many of the latest points a noise estimate looks at, and how many it needs.
inline constexpr std::size_t noiseHistory = 40;
inline constexpr std::size_t leastNoiseHistory = 5;

/// The standard deviation of the latest points, as a fraction. It is taken from successive
/// differences, so that a real step in the history barely widens it.
std::optional<double> noiseFromHistory(Values history);
/// The same estimate for two or more values that are already on the relative scale.
double noiseOfScaled(Values scaled);

/// How far, as a fraction, a point may lie from its level by chance.
std::optional<double> bandFromHistory(Values history);
inline constexpr double deviationsInBand = 4.5;

/// The narrowest noise band. However quiet a history is, two runs of one build too often differ by
/// this much.
inline constexpr double narrowestBand = 0.04;
inline constexpr double assumedBand = 0.05;

/// Returns the step that the values seem to be rounded to, if they often repeat exactly and their
/// smallest move recurs.
std::optional<double> roundingStep(Values history);

/// A band from the repetitions on both sides, if there are three or more of each.
std::optional<double> bandFromRepetitions(Values base, Values head);

/// Estimates a band from how the rows of one comparison scatter. `worsenings` holds the logarithm
/// of the factor by which each row got worse. Returns nothing if there are few rows, or if too few
/// improved for the scatter to be noise.
std::optional<double> bandFromScatter(Values worsenings);

/// Whether the repetitions lie far wider apart than before, as they do when some take a slow path.
bool hasSpreadGrown(Values before, Values after);

} // namespace benchtrail
