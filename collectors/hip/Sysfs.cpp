#include "collectors/hip/Sysfs.h"

#include "collectors/hip/Library.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace benchtrail::hip {

namespace fs = std::filesystem;

namespace {

std::uint64_t propertyOf(const fs::path &node, const std::string &key)
{
    return std::strtoull(lineOf(node / "properties", key + " ").c_str(), nullptr, 10);
}

KfdNode readNode(const fs::path &node)
{
    const auto version = static_cast<unsigned>(propertyOf(node, "gfx_target_version"));
    const auto location = static_cast<unsigned>(propertyOf(node, "location_id"));
    std::array<char, 32> target{};
    std::array<char, 32> address{};
    std::snprintf(target.data(), target.size(), "gfx%u%x%x", version / 10000, version / 100 % 100,
                  version % 100);
    std::snprintf(address.data(), address.size(), "%04x:%02x:%02x.%x",
                  static_cast<unsigned>(propertyOf(node, "domain")), location >> 8U & 0xffU,
                  location >> 3U & 0x1fU, location & 7U);
    return {lineOf(node / "gpu_id"), target.data(), address.data(), propertyOf(node, "unique_id")};
}

/// Applies a list such as that of ROCR_VISIBLE_DEVICES. Each entry is an index, or GPU- and a
/// unique id. The list ends at the first entry that names no GPU.
std::vector<KfdNode> chosenBy(const std::string &list, const std::vector<KfdNode> &nodes)
{
    std::vector<KfdNode> chosen;
    std::istringstream entries(list);
    for (std::string entry; std::getline(entries, entry, ',');) {
        const std::size_t count = chosen.size();
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            if (entry.starts_with("GPU-")
                    ? std::strtoull(entry.c_str() + 4, nullptr, 16) == nodes[index].uniqueId
                    : entry == std::to_string(index))
                chosen.push_back(nodes[index]);
        }
        if (chosen.size() == count)
            break;
    }
    return chosen;
}

} // namespace

fs::path systemRoot()
{
    const std::string root = environment("BENCHTRAIL_SYSTEM_ROOT");
    return root.empty() ? "/" : root;
}

std::vector<fs::path> entriesOf(const fs::path &folder)
{
    std::error_code ignored;
    return {fs::directory_iterator(folder, ignored), fs::directory_iterator()};
}

std::string lineOf(const fs::path &file, const std::string &start)
{
    std::ifstream in(file);
    for (std::string line; std::getline(in, line);) {
        if (line.starts_with(start))
            return line.substr(start.size());
    }
    return {};
}

std::optional<double> numberOf(const fs::path &file)
{
    double number = 0;
    return std::ifstream(file) >> number ? std::optional(number) : std::nullopt;
}

fs::path cardAt(const fs::path &root, const std::string &address)
{
    for (const fs::path &card : entriesOf(root / "sys/class/drm")) {
        if (lineOf(card / "device/uevent", "PCI_SLOT_NAME=") == address)
            return card / "device";
    }
    // A card's partitions differ only in the PCI function, and sysfs lists the card under function
    // 0.
    return address.empty() || address.ends_with('0')
               ? fs::path()
               : cardAt(root, address.substr(0, address.size() - 1) + "0");
}

Tags setupOfCard(const fs::path &root, const std::string &address)
{
    const fs::path card = cardAt(root, address);
    if (card.empty())
        return {};
    Tags tags = {{"pci_id", lineOf(card / "uevent", "PCI_ID=")},
                 {"compute_partition", lineOf(card / "current_compute_partition")},
                 {"memory_partition", lineOf(card / "current_memory_partition")},
                 {"performance_level", lineOf(card / "power_dpm_force_performance_level")},
                 {"vbios", lineOf(card / "vbios_version")},
                 {"amdgpu", lineOf(root / "sys/module/amdgpu/version")}};
    std::erase_if(tags, [](const auto &tag) { return tag.second.empty(); });
    return tags;
}

std::vector<KfdNode> kfdNodes(const fs::path &root)
{
    std::vector<fs::path> folders = entriesOf(root / "sys/class/kfd/kfd/topology/nodes");
    std::ranges::sort(folders, {}, [](const fs::path &folder) {
        return std::strtoul(folder.filename().c_str(), nullptr, 10);
    });
    std::vector<KfdNode> nodes;
    for (const fs::path &folder : folders) {
        // The others are CPUs, or GPUs that this container may not use.
        if (propertyOf(folder, "simd_count") > 0)
            nodes.push_back(readNode(folder));
    }
    return nodes;
}

std::vector<KfdNode> visibleAmong(std::vector<KfdNode> nodes)
{
    if (const char *list = std::getenv("ROCR_VISIBLE_DEVICES"))
        nodes = chosenBy(list, nodes);
    const std::string ofHip = environment("HIP_VISIBLE_DEVICES");
    const std::string list = ofHip.empty() ? environment("CUDA_VISIBLE_DEVICES") : ofHip;
    return list.empty() ? nodes : chosenBy(list, nodes);
}

} // namespace benchtrail::hip
