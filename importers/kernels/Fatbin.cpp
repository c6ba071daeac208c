// NVIDIA's container of cubins and PTX, each of which may be compressed.

#include "importers/kernels/Binaries.h"
#include "importers/kernels/Decompressed.h"

namespace benchtrail {
namespace {

void readPayload(const Bytes &cubin, GpuCode &code)
{
    if (!isElf(cubin.view()) || machineOfElf(cubin.view()) != ElfMachine::Cuda)
        cubin.fail("an entry of the fatbin is damaged, or compressed in an unknown way");
    readCubin(ElfFile(cubin), code);
}

/// Reads one entry of a fatbin, and returns the entry's size in bytes.
std::size_t readEntry(const Bytes &entry, GpuCode &code)
{
    constexpr std::uint16_t cubinKind = 2;
    constexpr std::uint64_t lz4Flag = 0x2000;
    constexpr std::uint64_t zstdFlag = 0x8000;
    const Bytes header = entry.part(0, entry.at<std::uint32_t>(4), "an entry of the fatbin");
    const Bytes payload =
        entry.part(header.size(), header.at<std::uint64_t>(8), "an entry of the fatbin");
    if (header.at<std::uint16_t>(0) != cubinKind)
        return header.size() + payload.size();
    if (const auto flags = header.at<std::uint64_t>(40); (flags & (lz4Flag | zstdFlag)) == 0) {
        readPayload(payload, code);
    } else {
        const Decompressed cubin(
            payload.part(0, header.at<std::uint32_t>(16), "a compressed cubin"),
            (flags & zstdFlag) != 0 ? Compression::Zstd : Compression::Lz4Block,
            header.at<std::uint64_t>(56));
        readPayload(cubin.bytes(), code);
    }
    return header.size() + payload.size();
}

} // namespace

bool isFatbin(std::string_view bytes)
{
    return bytes.starts_with("\x50\xED\x55\xBA");
}

void readFatbins(const Bytes &fatbins, GpuCode &code)
{
    code.isPresent = true;
    fatbins.spend(fatbins.size());
    for (std::size_t start = 0;
         (start = fatbins.view().find_first_not_of('\0', start)) != std::string_view::npos;) {
        const Bytes fatbin = fatbins.from(start, "a fatbin");
        if (!isFatbin(fatbin.view()))
            fatbin.fail("a fatbin should start here, so the file is damaged");
        const Bytes header = fatbin.part(0, fatbin.at<std::uint16_t>(6), "a fatbin");
        const Bytes entries = fatbin.part(header.size(), header.at<std::uint64_t>(8), "a fatbin");
        for (std::size_t offset = 0; offset < entries.size();)
            offset += readEntry(entries.from(offset, "an entry of the fatbin"), code);
        start += header.size() + entries.size();
    }
}

} // namespace benchtrail
