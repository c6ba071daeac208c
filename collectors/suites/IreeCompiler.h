#pragma once

#include "collectors/suites/Launcher.h"

#include <optional>

namespace benchtrail {

/// The iree-compile of one build, which is asked once what it is and how its flags are spelt.
class IreeCompiler
{
public:
    explicit IreeCompiler(const CollectJob &job) : m_job(job) {}

    /// Asks nothing, and so assumes the newest spelling.
    Words previewCommand(const std::string &target, const std::filesystem::path &module) const;
    /// `extra` are further flags.
    Words command(const std::string &target, const std::filesystem::path &module,
                  const Words &extra);
    /// Empty if the compiler is itself what is being measured, or a pin names it already.
    std::string toolchain();
    /// The CPU that code for the target cpu is made for, such as znver4.
    std::string targetCpu();

private:
    Words commandWith(const std::string &target, const std::filesystem::path &module,
                      const std::string &flagOfGpu, const Words &extra) const;
    /// What it prints for these arguments.
    const std::string &ask(const Words &arguments);

    const CollectJob &m_job;
    std::map<Words, std::string> m_answers;
};

} // namespace benchtrail
