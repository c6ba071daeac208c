// Reads an IREE module (.vmfb). IREE has often changed its container format, but never compresses
// it, so the code objects are found by searching for ELF headers.

#include "importers/kernels/Binaries.h"
#include "model/base/Text.h"

#include <algorithm>
#include <optional>

namespace benchtrail {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// A FlatBuffers table, whose fields are accessed by number.
class FlatTable
{
public:
    /// `pointer` is the position of the offset that leads to the table.
    FlatTable(const Bytes &buffer, std::size_t pointer) : m_buffer(buffer), m_start(follow(pointer))
    {
    }

    std::uint32_t number(std::size_t field) const
    {
        return placeOf(field) ? m_buffer.at<std::uint32_t>(*placeOf(field)) : 0;
    }

    std::string_view text(std::size_t field) const
    {
        return placeOf(field) ? items(field, 1).second.view() : std::string_view();
    }

    std::vector<FlatTable> tables(std::size_t field) const
    {
        std::vector<FlatTable> all;
        if (!placeOf(field))
            return all;
        const auto [first, pointers] = items(field, 4);
        for (std::size_t offset = 0; offset < pointers.size(); offset += 4)
            all.emplace_back(m_buffer, first + offset);
        return all;
    }

private:
    std::size_t follow(std::size_t pointer) const
    {
        return pointer + m_buffer.at<std::uint32_t>(pointer);
    }

    std::optional<std::size_t> placeOf(std::size_t field) const
    {
        const std::size_t layout =
            m_start - static_cast<std::size_t>(m_buffer.at<std::int32_t>(m_start));
        const std::size_t slot = 4 + 2 * field;
        const std::size_t offset = slot < m_buffer.at<std::uint16_t>(layout)
                                       ? m_buffer.at<std::uint16_t>(layout + slot)
                                       : 0;
        return offset == 0 ? std::nullopt : std::optional(m_start + offset);
    }

    /// Returns the position of a list's first item, and the bytes of all its items.
    std::pair<std::size_t, Bytes> items(std::size_t field, std::size_t itemSize) const
    {
        const std::size_t list = follow(*placeOf(field));
        const Bytes bytes = m_buffer.part(list + 4, itemSize * m_buffer.at<std::uint32_t>(list),
                                          "a list of the executable");
        bytes.spend(bytes.size());
        return {list + 4, bytes};
    }

    const Bytes &m_buffer;
    std::size_t m_start;
};

/// Reads each kernel's shared memory from the executable's exports. Up to IREE 3.5, the kernel's
/// own note reports none.
void addExports(const Bytes &executable, DynamicShared &exports)
{
    constexpr std::size_t exportsField = 0;
    constexpr std::size_t nameField = 1;
    constexpr std::size_t sharedField = 3;
    for (const FlatTable &entry : FlatTable(executable, 0).tables(exportsField))
        exports[std::string(entry.text(nameField))] = entry.number(sharedField);
}

void checkWholeness(const Bytes &module)
{
    constexpr std::size_t longestZipEnding = 22 + 0xFFFF;
    const std::string_view bytes = module.view();
    if (!bytes.starts_with("PK"))
        module.part(4, module.at<std::uint32_t>(0), "the module");
    else if (!contains(bytes.substr(bytes.size() - std::min(bytes.size(), longestZipEnding)),
                       "PK\5\6"))
        module.fail("the module is cut off", bytes.size());
}

} // namespace

bool isIreeModule(std::string_view bytes)
{
    constexpr std::size_t nameInZip = 30;
    const auto hasAt = [&](std::size_t offset, std::string_view text) {
        return bytes.size() > offset && bytes.substr(offset).starts_with(text);
    };
    return (hasAt(0, "PK\3\4") && hasAt(nameInZip, "module.fb"))
           || (hasAt(8, "IREE") && bytes[7] == '\0');
}

void readIreeModule(const Bytes &module, GpuCode &code)
{
    checkWholeness(module);
    code.isPresent = true;
    const std::string_view bytes = module.view();
    DynamicShared exports;
    std::size_t lastEnd = 0;
    const auto readExecutableBefore = [&](std::size_t end) {
        // The identifier "HIP1" follows the offset of the root table. Newer modules also have it in
        // an earlier header, so take the last one.
        const std::size_t mark = bytes.substr(lastEnd, end - lastEnd).rfind("HIP1");
        if (mark != npos && mark >= 4)
            addExports(module.from(lastEnd + mark - 4, "an executable"), exports);
    };
    for (std::size_t start = 0; (start = bytes.find("\177ELF", start)) != npos;) {
        const Bytes rest = module.from(start, "a code object");
        const ElfMachine machine =
            isElf(rest.view()) ? machineOfElf(rest.view()) : ElfMachine::Other;
        if (machine == ElfMachine::Other) {
            ++start;
            continue;
        }
        readExecutableBefore(start);
        const ElfFile elf(rest);
        if (machine == ElfMachine::AmdGpu)
            readCodeObject(elf, code, exports);
        else
            readCubin(elf, code);
        start = lastEnd = start + elf.end();
    }
    if (code.kernels.empty() && contains(bytes, "rocm-hsaco"))
        module.fail("the module was compiled for an AMD GPU, but its code is damaged or cut off");
    for (const Kernel &kernel : code.kernels)
        exports.erase(kernel.symbol);
    if (!exports.empty())
        module.fail("the module lacks the code of " + printable(elided(exports.begin()->first, 100))
                    + ", so it is damaged");
}

} // namespace benchtrail
