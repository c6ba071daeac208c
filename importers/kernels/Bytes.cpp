#include "importers/kernels/Bytes.h"

#include "model/base/Error.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {
namespace {

// The budget as a multiple of the file's size. A real library for 25 targets expands 20 times, and
// each of its bytes is charged up to 3 times.
constexpr std::uint64_t mostExpansion = 1000;
constexpr std::uint64_t leastAllowance = 256UL << 20U;

} // namespace

struct Bytes::File
{
    std::string name;
    std::uint64_t allowance = 0;
};

Bytes::Bytes(std::string_view data, std::string file)
    : m_data(data), m_file(std::make_shared<File>(File{
                        std::move(file), std::max(leastAllowance, mostExpansion * data.size())}))
{
}

void Bytes::check(std::uint64_t offset, std::uint64_t size, std::string_view what) const
{
    if (offset > m_data.size() || size > m_data.size() - offset)
        fail(fmt::format("{} reaches past the end, so the file is damaged or cut off", what),
             std::min<std::uint64_t>(offset, m_data.size()));
}

Bytes Bytes::part(std::uint64_t offset, std::uint64_t size, std::string_view what) const
{
    check(offset, size, what);
    Bytes inner = *this;
    inner.m_data = m_data.substr(offset, size);
    inner.m_start += m_isUnpacked ? 0 : offset;
    return inner;
}

Bytes Bytes::from(std::uint64_t offset, std::string_view what) const
{
    return part(offset, m_data.size() - std::min<std::uint64_t>(offset, m_data.size()), what);
}

Bytes Bytes::unpacked(std::string_view plain) const
{
    Bytes inner = *this;
    inner.m_data = plain;
    inner.m_isUnpacked = true;
    return inner;
}

void Bytes::spend(std::uint64_t bytes) const
{
    if (bytes > m_file->allowance)
        fail(fmt::format("the file expands to more than {} times its size, the limit",
                         mostExpansion));
    m_file->allowance -= bytes;
}

void Bytes::fail(std::string_view cause, std::uint64_t offset) const
{
    throw InputError(
        m_isUnpacked ? fmt::format("{}: in the data compressed at byte {}: {}.", m_file->name,
                                   m_start, cause)
                     : fmt::format("{}: at byte {}: {}.", m_file->name, m_start + offset, cause));
}

} // namespace benchtrail
