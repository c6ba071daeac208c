#include "app/cli/ListingCommand.h"

#include "app/workflows/triage/Browse.h"
#include "model/base/Text.h"
#include "model/report/Summary.h"

#include <fmt/format.h>

namespace benchtrail {

Usage ListingCommand::usage()
{
    Usage usage = m_usage;
    usage.arguments.push_back(benchmarkGlob(m_glob));
    usage.arguments.push_back(jsonFlag(m_isJson));
    return usage;
}

ExitCode ListingCommand::run(const ProjectFiles &files, Console &console)
{
    const Project project = findProject(".", files);
    Store store = openResults(project, console);
    Overview overview = loadOverview(store, project, m_glob);
    prepare(store, overview, console);
    if (m_isJson) {
        JsonWriter json(console.out());
        json.field("order", nameOf(overview.catalog.timeline.order()));
        json.field("synthetic", overview.settings.isSynthetic);
        json.field("runs_with_validation_skipped", overview.catalog.uncheckedRuns);
        printJson(store, overview, json);
        json.finish();
    } else if (!overview.catalog.series.empty()) {
        printText(store, overview, console);
    }
    if (overview.catalog.uncheckedRuns > 0)
        console.warn(
            {fmt::format("VALIDATION SKIPPED: {} stored with --skip-check.",
                         counted(overview.catalog.uncheckedRuns, "run was", "runs were"))});
    if (m_glob == "*")
        console.warn(project.config.rules.describeUnused(overview.catalog.series));
    if (overview.catalog.series.empty())
        console.note(m_glob == "*"
                         ? "There are no results yet. Run `benchtrail import PATH` or, in a clone "
                           "with a results branch, `benchtrail init` and `benchtrail sync`."
                         : fmt::format("No benchmark matches {}.{}", m_glob,
                                       hintForGlob(store, project, m_glob)));
    else if (overview.settings.isSynthetic && !m_isJson)
        console.note(syntheticNotice);
    return ExitCode::Done;
}

} // namespace benchtrail
