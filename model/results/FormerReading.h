#pragma once

#include "model/results/Run.h"
#include "model/results/Units.h"

namespace benchtrail {

// The first release misread some formats. What it stored or published is brought up to date here,
// as far as that can be done without the files.

/// Takes a run without its results, and with the format and the path that it was read from. Gives
/// it the variant and the machine that it would have today.
void correctFormerRun(Run &run);

/// Corrects its unit, direction and kind, and marks its name as loose where that may be wrong.
/// Returns the conversion that it applied to the samples.
Unit correctFormerResult(Result &result, std::string_view format);

/// Whether any table was read in this format, whatever its columns meant.
bool isGeneralTableFormat(std::string_view format);

/// What a metric that was named after its column is called today.
std::string presentMetric(const std::string &metric, const std::string &unit);

/// Python prints an object with its address, which differs in each run.
std::string withoutAddresses(std::string_view name);

/// What the path of an asv result, MACHINE/HASH-ENVIRONMENT.json, says. Empty for another name.
struct AsvPath
{
    std::string machine;
    std::string environment;
};
AsvPath parseAsvPath(const std::string &path, std::string_view commit);

} // namespace benchtrail
