#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <string>

namespace benchtrail {

/// A bounds-checked view of part of an untrusted binary file. An access outside it throws
/// InputError with the file and the offset.
class Bytes
{
public:
    /// `data` must outlive this view and every part that is taken from it.
    Bytes(std::string_view data, std::string file);

    std::string_view view() const { return m_data; }
    std::size_t size() const { return m_data.size(); }

    /// Returns a sub-range. `what` names it in an error message, such as "the bundle's header".
    Bytes part(std::uint64_t offset, std::uint64_t size, std::string_view what) const;
    Bytes from(std::uint64_t offset, std::string_view what) const;

    /// Reads a little-endian number.
    template <typename Number>
    Number at(std::uint64_t offset) const
    {
        check(offset, sizeof(Number), "a header");
        Number number{};
        std::memcpy(&number, m_data.data() + offset, sizeof number);
        return number;
    }

    /// Wraps data that was decompressed from this range. `plain` must outlive the result.
    Bytes unpacked(std::string_view plain) const;

    /// Charges `bytes` of work to the whole file's budget, and throws InputError when that runs
    /// out. Without a budget, parts that overlap or expand could cause unbounded work.
    void spend(std::uint64_t bytes) const;
    [[noreturn]] void fail(std::string_view cause, std::uint64_t offset = 0) const;

private:
    struct File;

    void check(std::uint64_t offset, std::uint64_t size, std::string_view what) const;

    std::string_view m_data;
    std::shared_ptr<File> m_file;
    /// The offset in the file. For decompressed data, it is the offset of the compressed form.
    std::uint64_t m_start = 0;
    bool m_isUnpacked = false;
};

} // namespace benchtrail
