#include "app/workflows/project/WindowProgram.h"

#include "model/base/Error.h"
#include "model/base/Process.h"

namespace benchtrail {

std::filesystem::path windowProgram()
{
    std::filesystem::path program = siblingProgram("benchtrail-gui");
    if (!std::filesystem::exists(program))
        throw MachineError(
            "The window and the pictures need benchtrail-gui, which the wheel and the tarball do "
            "not hold. Install the Debian packages benchtrail and benchtrail-gui, or run `./dev "
            "build` in a clone of benchtrail, and use that benchtrail. `benchtrail site -o public` "
            "makes plots for a browser without it.");
    return program;
}

} // namespace benchtrail
