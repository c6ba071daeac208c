#pragma once

#include "model/results/Mapping.h"
#include "model/results/Run.h"

#include <string>
#include <vector>

namespace benchtrail::test {

/// Reads the text as a result file at `path`. Returns no runs if its format is not recognised.
std::vector<Run> runsOf(const std::string &text, const Mapping &mapping = {},
                        const std::string &path = "file");
/// Reads the text as runsOf() does, and returns a line for each result: machine, benchmark, metric,
/// samples or status, unit, direction.
std::string resultsOf(const std::string &text, const Mapping &mapping = {},
                      const std::string &path = "file");
/// Reads the text as file.json, and returns the message of the error that this throws.
std::string faultOf(const std::string &text);

} // namespace benchtrail::test
