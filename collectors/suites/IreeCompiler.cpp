#include "collectors/suites/IreeCompiler.h"

#include "collectors/suites/IreeTools.h"
#include "model/base/Pattern.h"
#include "model/base/Text.h"

#include <algorithm>

namespace benchtrail {

namespace fs = std::filesystem;

namespace {

constexpr const char *gpuFlag = "--iree-rocm-target=";
constexpr const char *gpuFlagBefore2026 = "--iree-hip-target=";
constexpr std::string_view cpuFlag = "--iree-llvmcpu-target-cpu=";

Words cpuFlags()
{
    return {"--iree-hal-target-device=local", "--iree-hal-local-target-device-backends=llvm-cpu"};
}

std::string firstGroup(const Pattern &pattern, std::string_view text)
{
    const Pattern::Groups found = pattern.find(text);
    return found.empty() ? "" : found[1];
}

} // namespace

Words IreeCompiler::previewCommand(const std::string &target, const fs::path &module) const
{
    return commandWith(target, module, gpuFlag, {});
}

Words IreeCompiler::command(const std::string &target, const fs::path &module, const Words &extra)
{
    const bool isOld = target.starts_with("gfx") && !contains(ask({"--help"}), gpuFlag)
                       && contains(ask({"--help"}), gpuFlagBefore2026);
    return commandWith(target, module, isOld ? gpuFlagBefore2026 : gpuFlag, extra);
}

Words IreeCompiler::commandWith(const std::string &target, const fs::path &module,
                                const std::string &flagOfGpu, const Words &extra) const
{
    const IreeSettings &iree = m_job.suite.iree;
    // The module holds the model's path, which must not depend on where the checkout or clone lies.
    const bool isPathStable = fs::path(iree.model).is_relative() && !contains(iree.model, "{");
    Words command = {ireeProgram(m_job, "iree-compile"),
                     isPathStable ? fs::path(iree.model).lexically_normal().string() : "-", "-o",
                     module};
    if (!isPathStable)
        command.insert(command.begin(),
                       {"sh", "-c", R"(exec "$@" <"$0")", m_job.place.pathOf(iree.model)});

    // Any other target is only a name for what the suite's own flags say.
    Words ofTarget;
    if (target == "cpu")
        ofTarget = cpuFlags();
    else if (target.starts_with("gfx"))
        ofTarget = {std::string("--iree-hal-target-device=")
                        + (iree.device.starts_with("amdgpu") ? "amdgpu" : "hip"),
                    flagOfGpu + target};
    else if (target.starts_with("sm_"))
        ofTarget = {"--iree-hal-target-device=cuda", "--iree-cuda-target=" + target};
    const Words own = m_job.place.expand(iree.compileFlags);
    if (target == "cpu" && !contains(joined(own, " "), cpuFlag.substr(0, cpuFlag.size() - 1)))
        ofTarget.push_back(std::string(cpuFlag) + "host");
    for (const Words &words : {ofTarget, own, extra})
        command.insert(command.end(), words.begin(), words.end());
    return command;
}

std::string IreeCompiler::toolchain()
{
    static const Pattern pattern(R"(IREE compiler version ([^\n]*))");
    const Suite &suite = m_job.suite;
    const bool isPinned = std::ranges::any_of(suite.pinCommands, [](const auto &pin) {
        return contains(joined(pin.second, " "), "iree-compile");
    });
    if (isPinned || contains(suite.iree.tools, "{build}") || contains(suite.iree.tools, "{tree}"))
        return {};
    const std::string version = firstGroup(pattern, ask({"--version"}));
    return version.empty() || (!m_job.place.commit.empty() && contains(version, m_job.place.commit))
               ? ""
               : "IREE " + version;
}

std::string IreeCompiler::targetCpu()
{
    static const Pattern given(R"(.*--iree-llvmcpu-target-cpu[= ](\S*))");
    static const Pattern found(R"re(\bcpu = "([^"]+)")re");
    const std::string own = joined(m_job.place.expand(m_job.suite.iree.compileFlags), " ");
    if (std::string cpu = firstGroup(given, own); !cpu.empty() && cpu != "host")
        return cpu;
    Words arguments = cpuFlags();
    arguments.insert(arguments.end(),
                     {std::string(cpuFlag) + "host", "--compile-to=preprocessing", "/dev/null"});
    return firstGroup(found, ask(arguments));
}

const std::string &IreeCompiler::ask(const Words &arguments)
{
    const auto [answer, isNew] = m_answers.try_emplace(arguments);
    if (isNew) {
        Words command = arguments;
        command.insert(command.begin(), ireeProgram(m_job, "iree-compile"));
        answer->second = launch(m_job, {"Asking iree-compile", command}).outcome.out;
    }
    return answer->second;
}

} // namespace benchtrail
