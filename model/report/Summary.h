#pragma once

#include "model/verdicts/Comparison.h"

namespace benchtrail {

// The sentences that the terminal, the window and Markdown share.

/// Returns a line such as "2 regressions, 1 improvement", or says that nothing moved or nothing was
/// compared.
std::string verdictLine(const Comparison &comparison);

/// Says how the rows were judged, as in "34 of 36 series compared: 1 new, 1 missing, 0 failed. …"
std::string methodLine(const Comparison &comparison);
/// Returns a sentence, with a leading space, on the machines too noisy to show a change of 10%.
/// Empty if there are none.
std::string blindMachinesSentence(const Comparison &comparison);
/// Returns methodLine() followed by blindMachinesSentence().
std::string coverageLine(const Comparison &comparison);

/// Returns a line such as "Baseline: 3f9c2ab, the merge base." Its label is imported text that is
/// not escaped for Markdown.
std::string baselineLine(const Baseline &baseline);

/// Returns the shell command that makes the head's values the goldens, for the rows that offer it.
/// Empty if no row does.
std::string acceptCommand(const Report &report);

inline constexpr const char *syntheticNotice =
    "Synthetic data: no hardware produced these numbers.";

/// Returns the error for a gate when Comparison::judgedNothing() is true: the cause, and the config
/// rule that would fix it.
std::string whyNothingWasJudged(const Comparison &comparison);

} // namespace benchtrail
