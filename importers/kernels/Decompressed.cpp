#include "importers/kernels/Decompressed.h"

#include <lz4.h>
#include <zstd.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <span>

namespace benchtrail {
namespace {

/// The largest size that zlib and LZ4 accept.
constexpr std::size_t mostBytes = std::numeric_limits<int>::max();

// Each function below returns how many compressed bytes it consumed, or nothing if they do not
// decompress to exactly the size of `plain`.

std::optional<std::size_t> inflateInto(std::span<char> plain, std::string_view packed, int window)
{
    z_stream stream{};
    if (inflateInit2(&stream, window) != Z_OK)
        return std::nullopt;
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> ending(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef *>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef *>(plain.data());
    stream.avail_out = static_cast<uInt>(plain.size());
    const bool isWhole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    return isWhole ? std::optional(stream.total_in) : std::nullopt;
}

std::optional<std::size_t> unzstdInto(std::span<char> plain, std::string_view packed)
{
    const std::size_t frame = ZSTD_findFrameCompressedSize(packed.data(), packed.size());
    const bool isWhole =
        ZSTD_isError(frame) == 0
        && ZSTD_decompress(plain.data(), plain.size(), packed.data(), frame) == plain.size();
    return isWhole ? std::optional(frame) : std::nullopt;
}

std::optional<std::size_t> unpackInto(std::span<char> plain, std::string_view packed,
                                      Compression method)
{
    constexpr int gzipWindow = 16 + MAX_WBITS;
    if (method == Compression::Zstd)
        return unzstdInto(plain, packed);
    if (method != Compression::Lz4Block)
        return inflateInto(plain, packed, method == Compression::Gzip ? gzipWindow : MAX_WBITS);
    const int size =
        LZ4_decompress_safe(packed.data(), plain.data(), static_cast<int>(packed.size()),
                            static_cast<int>(plain.size()));
    return size == std::ssize(plain) ? std::optional(packed.size()) : std::nullopt;
}

} // namespace

Decompressed::Decompressed(const Bytes &packed, Compression method, std::uint64_t plainSize)
    : m_bytes(packed)
{
    if (plainSize > mostBytes)
        packed.fail("the compressed data is damaged, or expands past the limit of 2 GiB");
    packed.spend(plainSize);
    m_plain = std::make_unique_for_overwrite<char[]>(plainSize);
    const std::optional<std::size_t> taken =
        unpackInto({m_plain.get(), plainSize}, packed.view().substr(0, mostBytes), method);
    if (!taken)
        packed.fail("the compressed data is damaged or cut off");
    m_packedSize = *taken;
    m_bytes = packed.unpacked({m_plain.get(), plainSize});
}

} // namespace benchtrail
