#pragma once

#include "model/results/Run.h"
#include "model/results/Units.h"

namespace benchtrail {

// The first release misread some formats. These functions correct what it stored or published, as
// far as that is possible without the original files.

/// Gives a run the variant and the machine that it would get today. The run needs the format and
/// the path that it was read from, but not its results.
void correctFormerRun(Run &run);

/// Corrects a result's unit, direction and kind, and marks its name as NameFit::Former if that may
/// be wrong. Returns the conversion that was applied to the samples.
Unit correctFormerResult(Result &result, std::string_view format);

/// Whether the format accepted any table, whatever its columns meant.
bool isGeneralTableFormat(std::string_view format);

/// Returns today's name for a metric that the first release named after its column.
std::string presentMetric(const std::string &metric, const std::string &unit);

/// Removes memory addresses from a name. Python prints objects with one, and it differs in each
/// run.
std::string withoutAddresses(std::string_view name);

/// The parts of an asv result's path, MACHINE/HASH-ENVIRONMENT.json. Empty for any other path.
struct AsvPath
{
    std::string machine;
    std::string environment;
};
AsvPath parseAsvPath(const std::string &path, std::string_view commit);

} // namespace benchtrail
