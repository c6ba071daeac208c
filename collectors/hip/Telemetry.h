#pragma once

#include "collectors/hip/Sysfs.h"

#include <filesystem>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace benchtrail::hip {

/// Watches one GPU through amdgpu's sysfs, of which any file may be missing. It only reads.
class Telemetry
{
public:
    /// Records what else is using the GPU, and so must run before this process starts using it.
    Telemetry(std::filesystem::path root, const std::string &pciAddress);

    /// Starts sampling the GPU's clock. Call it once the GPU is working, since an idle clock says
    /// nothing.
    void start();
    /// Stops sampling, and returns the readings as tags. Each reason to distrust the measurement is
    /// added to `doubts`.
    Tags finish(double ratedHertz, std::vector<std::string> &doubts);

private:
    std::optional<double> sensor(const std::string &kind, const std::string &label) const;

    std::filesystem::path m_root;
    std::string m_address;
    std::filesystem::path m_card;
    std::filesystem::path m_sensors;
    std::optional<double> m_busyBefore;
    std::optional<int> m_otherProcesses;
    std::vector<double> m_clocks;
    std::jthread m_watcher;
};

/// Stores the doubts, if there are any, in the tag `flag`, which marks a result as doubtful.
void addFlag(Tags &tags, const std::vector<std::string> &doubts);

} // namespace benchtrail::hip
