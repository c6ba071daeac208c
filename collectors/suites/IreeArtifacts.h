#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace benchtrail {

struct IreeModuleFiles
{
    std::filesystem::path module;
    /// The file of compile statistics, which may not exist.
    std::filesystem::path statistics;
};

/// The folder in which IREE's test suites, or the user, left compiled modules and downloads.
class IreeArtifacts
{
public:
    explicit IreeArtifacts(std::filesystem::path folder);

    /// `target` may be empty if the folder has this module for only one target.
    std::optional<IreeModuleFiles> module(const std::string &name, const std::string &target) const;
    /// The weights of a module: MODULE.irpa, else `fileName` in sharktank's folder of artifacts.
    std::optional<std::filesystem::path> weights(const std::string &module,
                                                 const std::string &fileName) const;
    /// The copy of a file that a test names by its URL.
    std::optional<std::filesystem::path> download(const std::string &url) const;

private:
    std::filesystem::path m_folder;
    std::map<std::string, std::filesystem::path> m_downloads;
};

} // namespace benchtrail
