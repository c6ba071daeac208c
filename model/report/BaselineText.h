#pragma once

#include "model/verdicts/Baseline.h"

#include <string>

namespace benchtrail {

/// Whether to write "with main" after "the merge base". Any other target branch is always named.
enum class MainIsNamed { No, Yes };

/// Returns one phrase with the reason for a baseline and the remarks on it. Imported text appears
/// only in code spans, so the phrase is safe as Markdown.
std::string whyText(const Baseline &baseline, MainIsNamed main = MainIsNamed::No);

/// Returns a sentence, without its full stop, on which commit is used for a tag or a date.
std::string standInText(const remarks::StandIn &standIn);

/// Returns "main", or the name of another target branch as a code span.
std::string targetText(const Baseline &baseline);

/// Returns a sentence for each pin or condition that both sides recorded with different values.
std::vector<std::string> differencesOfBuilds(const Baseline &baseline);

} // namespace benchtrail
