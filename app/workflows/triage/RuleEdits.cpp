#include "app/workflows/triage/RuleEdits.h"

#include "model/base/Files.h"
#include "model/base/FolderLock.h"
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
    Progress progress;
    const FolderLock lock(realFolderOf(project.configFile), progress);
    const EditableText config(project.configFile);
    writeFile(project.configFile,
              config.byteOrderMark + withRuleEdit(config.text, edit, project.configFile));
}

} // namespace benchtrail
