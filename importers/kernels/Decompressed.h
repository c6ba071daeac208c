#pragma once

#include "importers/kernels/Bytes.h"

namespace benchtrail {

enum class Compression { Zlib, Gzip, Zstd, Lz4Block };

/// Holds decompressed data, which must have exactly the size that its file states.
class Decompressed
{
public:
    Decompressed(const Bytes &packed, Compression method, std::uint64_t plainSize);

    const Bytes &bytes() const { return m_bytes; }
    /// How many of the compressed bytes were consumed. Other data may follow them.
    std::size_t packedSize() const { return m_packedSize; }

private:
    std::unique_ptr<char[]> m_plain;
    Bytes m_bytes;
    std::size_t m_packedSize = 0;
};

} // namespace benchtrail
