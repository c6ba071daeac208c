// Clang's offload bundle, which holds a code object for each target. A HIP library has one bundle
// for each source file.

#include "importers/kernels/Binaries.h"
#include "importers/kernels/Decompressed.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {
namespace {

constexpr std::string_view plainMagic = "__CLANG_OFFLOAD_BUNDLE__";
constexpr std::string_view compressedMagic = "CCOB";

// readPlain() and readCompressed() return the size of the bundle in bytes.

std::size_t readPlain(const Bytes &bundle, GpuCode &code)
{
    if (!bundle.view().starts_with(plainMagic))
        bundle.fail("an offload bundle should start here, so the file is damaged");
    const auto count = bundle.at<std::uint64_t>(plainMagic.size());
    std::size_t cursor = plainMagic.size() + 8;
    std::size_t end = 0;
    for (std::uint64_t i = 0; i < count; ++i) {
        const auto offset = bundle.at<std::uint64_t>(cursor);
        const Bytes entry =
            bundle.part(offset, bundle.at<std::uint64_t>(cursor + 8), "a code object");
        const Bytes id =
            bundle.part(cursor + 24, bundle.at<std::uint64_t>(cursor + 16), "a target's name");
        cursor += 24 + id.size();
        end = std::max(end, offset + entry.size());
        entry.spend(entry.size());
        // The host's entry is empty, and bitcode and SPIR-V have no registers yet.
        const bool isUnfinished =
            entry.view().starts_with("BC\xC0\xDE") || entry.view().starts_with("\x03\x02\x23\x07");
        if (entry.size() == 0 || isUnfinished || id.view().starts_with("host-"))
            continue;
        const ElfMachine machine =
            isElf(entry.view()) ? machineOfElf(entry.view()) : ElfMachine::Other;
        if (machine == ElfMachine::Other)
            entry.fail("this entry of the offload bundle is not a code object");
        if (machine == ElfMachine::Cuda)
            readCubin(ElfFile(entry), code);
        else
            readCodeObject(ElfFile(entry), code);
    }
    return std::max(cursor, end);
}

std::size_t readCompressed(const Bytes &bundle, GpuCode &code)
{
    const auto version = bundle.at<std::uint16_t>(4);
    const auto method = bundle.at<std::uint16_t>(6);
    if (version < 1 || version > 3 || method > 1)
        bundle.fail(fmt::format("the offload bundle has the unknown version {} or compression {}",
                                version, method));
    // The method is followed by the total size (except in version 1), the uncompressed size and a
    // hash.
    const std::uint64_t total = version == 1   ? bundle.size()
                                : version == 2 ? bundle.at<std::uint32_t>(8)
                                               : bundle.at<std::uint64_t>(8);
    const std::uint64_t plainSize = version == 1   ? bundle.at<std::uint32_t>(8)
                                    : version == 2 ? bundle.at<std::uint32_t>(12)
                                                   : bundle.at<std::uint64_t>(16);
    const std::size_t headerSize = version == 1 ? 20 : version == 2 ? 24 : 32;
    const Decompressed plain(
        bundle.part(0, total, "a compressed bundle").from(headerSize, "a compressed bundle"),
        method == 0 ? Compression::Zlib : Compression::Zstd, plainSize);
    readPlain(plain.bytes(), code);
    return version == 1 ? headerSize + plain.packedSize() : total;
}

} // namespace

bool isOffloadBundle(std::string_view bytes)
{
    return bytes.starts_with(plainMagic)
           || (bytes.starts_with(compressedMagic) && bytes.size() > 5 && bytes[5] == '\0');
}

void readOffloadBundles(const Bytes &bundles, GpuCode &code)
{
    code.isPresent = true;
    bundles.spend(bundles.size());
    for (std::size_t start = 0;
         (start = bundles.view().find_first_not_of('\0', start)) != std::string_view::npos;) {
        const Bytes bundle = bundles.from(start, "an offload bundle");
        start += bundle.view().starts_with(compressedMagic) ? readCompressed(bundle, code)
                                                            : readPlain(bundle, code);
    }
}

} // namespace benchtrail
