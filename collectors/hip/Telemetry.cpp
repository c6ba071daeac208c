#include "collectors/hip/Telemetry.h"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace benchtrail::hip {

namespace fs = std::filesystem;

namespace {

/// Idle cards that drive a display show a few percent.
constexpr double mostIdlePercent = 10;
constexpr double leastClockShare = 0.75;
/// A process with less memory than this has only started the runtime, and does not count as a user.
constexpr double leastWorkingBytes = 64 << 20;

std::optional<int> countProcesses(const fs::path &root, const std::string &address)
{
    for (const KfdNode &node : kfdNodes(root)) {
        if (node.pciAddress != address)
            continue;
        return static_cast<int>(std::ranges::count_if(
            entriesOf(root / "sys/class/kfd/kfd/proc"), [&](const fs::path &process) {
                return numberOf(process / ("vram_" + node.id)).value_or(0) > leastWorkingBytes;
            }));
    }
    return std::nullopt;
}

std::string rounded(double value)
{
    return std::to_string(std::lround(value));
}

} // namespace

Telemetry::Telemetry(fs::path root, const std::string &pciAddress)
    : m_root(std::move(root)), m_address(pciAddress), m_card(cardAt(m_root, pciAddress)),
      m_otherProcesses(countProcesses(m_root, pciAddress))
{
    if (m_card.empty())
        return;
    for (const fs::path &sensors : entriesOf(m_card / "hwmon"))
        m_sensors = sensors;
    // gpu_busy_percent lags, so it gets up to a second to fall after the previous benchmark.
    for (int tries = 0; tries < 10; ++tries) {
        m_busyBefore = numberOf(m_card / "gpu_busy_percent");
        if (m_busyBefore.value_or(0) <= mostIdlePercent)
            break;
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
}

std::optional<double> Telemetry::sensor(const std::string &kind, const std::string &label) const
{
    for (int number = 1; number <= 3 && !m_sensors.empty(); ++number) {
        const std::string stem = m_sensors / (kind + std::to_string(number));
        if (lineOf(stem + "_label") == label)
            return numberOf(stem + "_input");
    }
    return std::nullopt;
}

void Telemetry::start()
{
    if (m_sensors.empty())
        return;
    m_watcher = std::jthread([this](const std::stop_token &stop) {
        do {
            if (const std::optional<double> hertz = sensor("freq", "sclk"))
                m_clocks.push_back(*hertz);
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        } while (!stop.stop_requested());
    });
}

Tags Telemetry::finish(double ratedHertz, std::vector<std::string> &doubts)
{
    m_watcher = {};
    Tags tags;
    const auto note = [&](const char *key, std::optional<double> value, double unit) {
        if (value)
            tags[key] = rounded(*value / unit);
    };
    if (!m_clocks.empty()) {
        // The lower quartile decides: one dip is not throttling, but a low clock for a quarter of
        // the time is.
        std::ranges::sort(m_clocks);
        const double low = m_clocks[m_clocks.size() / 4];
        note("clock_mhz", m_clocks[m_clocks.size() / 2], 1e6);
        if (low < leastClockShare * ratedHertz)
            doubts.push_back("throttled to " + rounded(low / 1e6) + " of "
                             + rounded(ratedHertz / 1e6) + " MHz");
    }
    note("memory_clock_mhz", sensor("freq", "mclk"), 1e6);
    note("temperature_c", sensor("temp", "edge"), 1e3);
    note("temperature_c", sensor("temp", "junction"), 1e3);
    note("busy_before_percent", m_busyBefore, 1);
    note("other_processes", m_otherProcesses, 1);
    if (!m_sensors.empty()) {
        note("power_w", numberOf(m_sensors / "power1_input"), 1e6);
        note("power_w", numberOf(m_sensors / "power1_average"), 1e6);
        note("power_cap_w", numberOf(m_sensors / "power1_cap"), 1e6);
    }
    tags.merge(setupOfCard(m_root, m_address));

    if (m_busyBefore.value_or(0) > mostIdlePercent)
        doubts.push_back("disturbed: the GPU was " + rounded(*m_busyBefore) + "% busy before");
    if (m_otherProcesses.value_or(0) > 0)
        doubts.emplace_back("disturbed: another process holds memory on the GPU");
    return tags;
}

void addFlag(Tags &tags, const std::vector<std::string> &doubts)
{
    for (const std::string &doubt : doubts)
        tags["flag"] += (&doubt == doubts.data() ? "" : "; ") + doubt;
}

} // namespace benchtrail::hip
