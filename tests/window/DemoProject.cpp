#include "tests/window/DemoProject.h"

#include "app/workflows/demo/Demo.h"
#include "model/base/Files.h"
#include "model/base/Progress.h"

#include <filesystem>

namespace benchtrail::test {

DemoProject::DemoProject()
{
    static const ScratchFolder original;
    Progress progress;
    if (std::filesystem::is_empty(original.path()))
        makeDemo(original.path(), {}, progress);
    std::filesystem::copy(original.path(), path(),
                          std::filesystem::copy_options::recursive
                              | std::filesystem::copy_options::overwrite_existing);
}

} // namespace benchtrail::test
