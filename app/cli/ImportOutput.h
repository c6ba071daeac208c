#pragma once

#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/workflows/importing/Import.h"

namespace benchtrail {

/// Prints what an import or a sync did, and returns the command's exit code.
ExitCode reportImport(const ImportSummary &summary, bool isJson, Console &console);

} // namespace benchtrail
