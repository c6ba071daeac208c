#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace benchtrail::hip {

// What Linux's amdgpu driver says of its GPUs. Any file may be missing, and nothing is written.

using Tags = std::map<std::string, std::string>;

/// "/", unless BENCHTRAIL_SYSTEM_ROOT says where sys/ and dev/ are.
std::filesystem::path systemRoot();

std::vector<std::filesystem::path> entriesOf(const std::filesystem::path &folder);
/// Finds the file's first line that begins with `start`, and returns the rest of it. Empty if there
/// is none.
std::string lineOf(const std::filesystem::path &file, const std::string &start = {});
std::optional<double> numberOf(const std::filesystem::path &file);

/// The folder of the card at a PCI address, or an empty path.
std::filesystem::path cardAt(const std::filesystem::path &root, const std::string &address);

/// What stays the same from one measurement to the next: the card's PCI ids, its partition modes,
/// and the versions of its firmware and driver.
Tags setupOfCard(const std::filesystem::path &root, const std::string &address);

/// A GPU, or a partition of one, in the topology of the kernel's compute driver (KFD).
struct KfdNode
{
    std::string id;
    std::string target;
    std::string pciAddress;
    std::uint64_t uniqueId = 0;
};

/// The GPUs whose properties this process may read, in the order in which ROCm numbers them.
std::vector<KfdNode> kfdNodes(const std::filesystem::path &root);

/// Filters the GPUs by ROCR_VISIBLE_DEVICES, and then by HIP_VISIBLE_DEVICES or else
/// CUDA_VISIBLE_DEVICES.
std::vector<KfdNode> visibleAmong(std::vector<KfdNode> nodes);

} // namespace benchtrail::hip
