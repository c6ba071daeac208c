#pragma once

#include "importers/kernels/Bytes.h"

#include <vector>

struct Elf;

namespace benchtrail {

enum class ElfMachine { AmdGpu, Cuda, Other };

/// Whether the bytes start like a 64-bit, little-endian ELF file.
bool isElf(std::string_view bytes);
/// Call this only if isElf() is true.
ElfMachine machineOfElf(std::string_view bytes);

struct ElfSection
{
    std::string_view name;
    std::uint64_t address = 0;
    /// The size in memory. `bytes` is empty if the section takes no space in the file.
    std::uint64_t size = 0;
    Bytes bytes;
};

struct ElfFunction
{
    std::string_view name;
    /// The function's index in the symbol table.
    std::size_t index = 0;
    std::size_t section = 0;
    std::uint64_t address = 0;
    std::uint64_t size = 0;
    /// The symbol's st_other field, whose meaning depends on the machine.
    unsigned other = 0;
};

struct ElfNote
{
    std::string_view owner;
    std::uint32_t type = 0;
    Bytes contents;
};

struct ElfCloser
{
    void operator()(Elf *elf) const;
};

/// Reads an ELF file with libelf. The views that it returns are valid as long as it exists. It
/// throws InputError if the file is damaged.
class ElfFile
{
public:
    /// `bytes` may continue past the end of the ELF file.
    explicit ElfFile(const Bytes &bytes);

    const Bytes &bytes() const { return m_bytes; }
    std::uint32_t flags() const;
    unsigned abiVersion() const;
    /// The offset at which the sections and their headers end.
    std::size_t end() const { return m_end; }

    const std::vector<ElfSection> &sections() const { return m_sections; }
    /// Reads the full symbol table or, in a stripped file, the dynamic one.
    std::vector<ElfFunction> functions() const;
    std::vector<ElfNote> notes() const;

private:
    [[noreturn]] void fail(std::string_view what) const;
    std::string_view textAt(std::size_t table, std::size_t offset) const;

    Bytes m_bytes;
    std::unique_ptr<Elf, ElfCloser> m_elf;
    std::vector<ElfSection> m_sections;
    std::size_t m_end = 0;
};

/// Returns the files in a static library.
std::vector<Bytes> membersOfArchive(const Bytes &archive);

} // namespace benchtrail
