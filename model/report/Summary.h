#pragma once

#include "model/verdicts/Comparison.h"

namespace benchtrail {

// The sentences that the terminal, the window and Markdown share.

/// "2 regressions, 1 improvement", or that nothing moved, or that nothing was compared.
std::string verdictLine(const Comparison &comparison);

/// "34 of 36 series compared: 1 new, 1 missing, 0 failed. …"
std::string methodLine(const Comparison &comparison);
/// Begins with a space, and is empty where every machine can show a change of 10%.
std::string blindMachinesSentence(const Comparison &comparison);
/// Both of those.
std::string coverageLine(const Comparison &comparison);

/// "Baseline: 3f9c2ab, the merge base." Unlike the others it holds imported text.
std::string baselineLine(const Baseline &baseline);

/// The shell command that makes the head's values the goldens, for the rows that call for it, or
/// empty.
std::string acceptCommand(const Report &report);

inline constexpr const char *syntheticNotice =
    "Synthetic data: no hardware produced these numbers.";

/// For a gate, when Comparison::judgedNothing(): the cause, and the rule that would mend it.
std::string whyNothingWasJudged(const Comparison &comparison);

} // namespace benchtrail
