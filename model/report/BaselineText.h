#pragma once

#include "model/verdicts/Baseline.h"

#include <string>

namespace benchtrail {

/// Whether a merge base is said to be "with main". Another target branch is always named.
enum class MainIsNamed { No, Yes };

/// Words the reason and the remarks of a baseline as one phrase, in which imported text stands only
/// in Markdown code spans.
std::string whyText(const Baseline &baseline, MainIsNamed main = MainIsNamed::No);

/// A sentence, without its full stop.
std::string standInText(const remarks::StandIn &standIn);

/// "main", or the name of another target branch as a code span.
std::string targetText(const Baseline &baseline);

/// A sentence for each pin or condition that both sides recorded, and in which they differ.
std::vector<std::string> differencesOfBuilds(const Baseline &baseline);

} // namespace benchtrail
