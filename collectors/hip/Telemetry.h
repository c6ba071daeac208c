#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "collectors/hip/Sysfs.h"

namespace benchtrail::hip {

/// Watches one GPU through amdgpu's sysfs, of which any file may be missing. It only reads.
class Telemetry
{
public:
    /// Notes what else uses the GPU, and so comes before this process does.
    Telemetry(std::filesystem::path root, const std::string &pciAddress);

    /// Follows the clock from now on, since an idle one says nothing.
    void start();
    /// Stops following. `doubts` gets each reason to distrust a measurement made meanwhile.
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

/// Joins the doubts, if there are any, in the tag by which benchtrail knows them.
void addFlag(Tags &tags, const std::vector<std::string> &doubts);

} // namespace benchtrail::hip
