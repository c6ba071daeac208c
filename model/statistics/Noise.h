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
/// The same of two or more values that are on the relative scale already.
double noiseOfScaled(Values scaled);

/// How far, as a fraction, a point may lie from its level by chance.
std::optional<double> bandFromHistory(Values history);
inline constexpr double deviationsInBand = 4.5;

/// Two runs of one build differ by this much too often, however quiet their history.
inline constexpr double narrowestBand = 0.04;
inline constexpr double assumedBand = 0.05;

/// The step that the values seem rounded to, if they keep repeating and moving by one amount.
std::optional<double> roundingStep(Values history);

/// A band from the repetitions on both sides, if there are three or more of each.
std::optional<double> bandFromRepetitions(Values base, Values head);

/// A band from how the rows of one comparison scatter, given the logarithm of the factor by which
/// each got worse. Nothing for few rows, or where too few got better for the scatter to be noise.
std::optional<double> bandFromScatter(Values worsenings);

/// Whether the repetitions lie far wider apart than before, as they do when some take a slow path.
bool hasSpreadGrown(Values before, Values after);

} // namespace benchtrail
