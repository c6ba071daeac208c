#pragma once

#include "collectors/suites/Launcher.h"

#include <map>

namespace benchtrail {

/// Makes the commands for one build's iree-compile. It runs the compiler to learn its version and
/// how it spells its flags, and caches the answers.
class IreeCompiler
{
public:
    explicit IreeCompiler(const CollectJob &job) : m_job(job) {}

    /// Does not run the compiler, and so assumes the newest spelling of the flags.
    Words previewCommand(const std::string &target, const std::filesystem::path &module) const;
    /// The command that compiles the suite's model into `module`, with the flags in `extra` last.
    Words command(const std::string &target, const std::filesystem::path &module,
                  const Words &extra);
    /// The value of the tag `toolchain`. Empty if the compiler is itself under test, or if a pin
    /// command already records its version.
    std::string toolchain();
    /// The kind of CPU that the target `cpu` is compiled for, such as znver4.
    std::string targetCpu();

private:
    Words commandWith(const std::string &target, const std::filesystem::path &module,
                      const std::string &flagOfGpu, const Words &extra) const;
    /// The compiler's standard output for these arguments.
    const std::string &ask(const Words &arguments);

    const CollectJob &m_job;
    std::map<Words, std::string> m_answers;
};

} // namespace benchtrail
