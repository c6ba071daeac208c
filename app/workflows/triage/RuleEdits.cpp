#include "app/workflows/triage/RuleEdits.h"

#include "app/workflows/project/ConfigFile.h"
#include "model/base/Files.h"
#include "model/config/Config.h"
#include "model/config/ConfigEdits.h"

namespace benchtrail {

Rules rulesAfter(const Project &project, const RuleEdit &edit)
{
    return parseConfig(
               withRuleEdit(EditableText(project.configFile).text, edit, project.configFile),
               project.configFile)
        .rules;
}

void saveRuleEdit(const Project &project, const RuleEdit &edit)
{
    editConfigFile(project.configFile, [&](const std::string &text) {
        return withRuleEdit(text, edit, project.configFile);
    });
}

} // namespace benchtrail
