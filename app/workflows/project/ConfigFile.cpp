#include "app/workflows/project/ConfigFile.h"

#include "model/base/Files.h"
#include "model/base/FolderLock.h"
#include "model/base/Progress.h"

namespace benchtrail {

void editConfigFile(const std::filesystem::path &file,
                    const std::function<std::string(const std::string &)> &edit)
{
    Progress progress;
    const FolderLock lock(realFolderOf(file), progress);
    const EditableText config(file);
    writeFile(file, config.byteOrderMark + edit(config.text));
}

} // namespace benchtrail
