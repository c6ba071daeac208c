#include "collectors/suites/IreeArtifacts.h"

#include "importers/ResultFile.h"
#include "model/base/Files.h"
#include "model/base/Text.h"

#include <cstdlib>
#include <vector>

namespace benchtrail {

namespace fs = std::filesystem;

namespace {

std::optional<fs::path> firstExisting(const std::vector<fs::path> &paths)
{
    for (const fs::path &path : paths) {
        if (fs::is_regular_file(path))
            return path.lexically_normal();
    }
    return std::nullopt;
}

std::string withoutCpuSuffix(const std::string &name)
{
    return name.ends_with("_cpu") ? name.substr(0, name.size() - 4) : name;
}

/// sharktank_models writes NAME_vmfbs/model.rocm_gfx942.vmfb, or model.cpu.vmfb.
fs::path sharktankModule(const fs::path &folder, const std::string &target)
{
    if (!target.empty())
        return folder / (target == "cpu" ? "model.cpu.vmfb" : "model.rocm_" + target + ".vmfb");
    std::vector<fs::path> found;
    std::error_code missing;
    for (const fs::directory_entry &entry : fs::directory_iterator(folder, missing)) {
        if (matchesGlob("model.rocm_*.vmfb", entry.path().filename().native()))
            found.push_back(entry.path());
    }
    return found.size() == 1 ? found.front() : fs::path();
}

} // namespace

IreeArtifacts::IreeArtifacts(fs::path folder) : m_folder(std::move(folder))
{
    // torch_models keeps modules/ and azure/ side by side, and the suite may name either level.
    if (const auto path = firstExisting(
            {m_folder / "azure/manifest.json", m_folder / "../azure/manifest.json"})) {
        const ResultFile manifest(*path, readFile(*path));
        for (const Json entry : manifest.requireJson().members())
            m_downloads.emplace(entry.key(), path->parent_path() / entry.text());
    }
}

std::optional<IreeModuleFiles> IreeArtifacts::module(const std::string &name,
                                                     const std::string &target) const
{
    if (const auto plain = firstExisting({m_folder / (name + ".vmfb")}))
        return IreeModuleFiles{*plain, m_folder / (name + ".json")};
    const auto found =
        firstExisting({m_folder / name / "module.vmfb", m_folder / "modules" / name / "module.vmfb",
                       sharktankModule(m_folder / (withoutCpuSuffix(name) + "_vmfbs"), target)});
    if (!found)
        return std::nullopt;
    return IreeModuleFiles{*found, found->parent_path() / "compilation_info.json"};
}

std::optional<fs::path> IreeArtifacts::weights(const std::string &module,
                                               const std::string &fileName) const
{
    const char *ofSharktank = std::getenv("IREE_TEST_FILES");
    return firstExisting(
        {m_folder / (module + ".irpa"), (ofSharktank ? ofSharktank : m_folder) / "artifacts"
                                            / withoutCpuSuffix(module) / fileName});
}

std::optional<fs::path> IreeArtifacts::download(const std::string &url) const
{
    const auto listed = m_downloads.find(url);
    return firstExisting(
        {listed == m_downloads.end() ? m_folder / url.substr(url.rfind('/') + 1) : listed->second});
}

} // namespace benchtrail
