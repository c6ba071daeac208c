#pragma once

#include "app/workflows/importing/Import.h"
#include "model/answers/ImportPreview.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"

#include <string>
#include <vector>

namespace benchtrail {

bool isNamedLikeResults(const std::string &branch);

/// The branches of a repository, bundle or URL, those named like results branches first. None for
/// anything else.
std::vector<std::string> branchesAt(const std::string &location, Progress &progress);

/// Imports a sample of the source into a temporary database, and says what that then holds.
ImportPreview previewImport(const ImportPlan &plan, Progress &progress);

/// Runs the import on a temporary copy of the project's database.
ImportSummary importIntoCopy(Project project, const ImportRequest &request, Progress &progress);

/// Adds the roles that were chosen in a preview to the project's config, on disk and here.
void saveColumnSettings(Project &project, const ColumnSettings &columns);

} // namespace benchtrail
