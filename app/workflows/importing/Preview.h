#pragma once

#include "app/workflows/importing/Import.h"
#include "model/answers/ImportPreview.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"

#include <string>
#include <vector>

namespace benchtrail {

bool isNamedLikeResults(const std::string &branch);

/// Returns the branches of a repository, bundle or URL, starting with those whose names suggest
/// results. Returns none for any other location.
std::vector<std::string> branchesAt(const std::string &location, Progress &progress);

/// Imports a sample of the source into a temporary database, and describes what was found.
ImportPreview previewImport(const ImportPlan &plan, Progress &progress);

/// Runs the import on a temporary copy of the project's database.
ImportSummary importIntoCopy(Project project, const ImportRequest &request, Progress &progress);

/// Saves the column roles that the user chose in a preview to the config file, and adds them to
/// `project`.
void saveColumnSettings(Project &project, const ColumnSettings &columns);

} // namespace benchtrail
