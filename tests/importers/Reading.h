#pragma once

#include "model/results/Mapping.h"
#include "model/results/Run.h"

#include <string>
#include <vector>

namespace benchtrail::test {

/// The runs of a file that holds this text, or none.
std::vector<Run> runsOf(const std::string &text, const Mapping &mapping = {},
                        const std::string &path = "file");
/// A line for each result: machine, benchmark, metric, samples or status, unit, direction.
std::string resultsOf(const std::string &text, const Mapping &mapping = {},
                      const std::string &path = "file");
std::string faultOf(const std::string &text);

} // namespace benchtrail::test
