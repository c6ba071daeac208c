#include "importers/kernels/ElfFile.h"

#include <ar.h>
#include <fmt/format.h>
#include <gelf.h>

#include <algorithm>
#include <cstddef>

namespace benchtrail {
namespace {

using ElfHandle = std::unique_ptr<Elf, ElfCloser>;

ElfHandle openElf(const Bytes &bytes)
{
    [[maybe_unused]] static const unsigned version = elf_version(EV_CURRENT);
    // libelf wants a writable pointer, but does not write through it when it only reads.
    ElfHandle elf(elf_memory(const_cast<char *>(bytes.view().data()), bytes.size()));
    if (!elf)
        bytes.fail("the ELF file is damaged or cut off");
    return elf;
}

GElf_Shdr headerOf(Elf_Scn *section)
{
    GElf_Shdr header{};
    gelf_getshdr(section, &header);
    return header;
}

Elf_Scn *nextSection(Elf *elf, std::uint32_t type, Elf_Scn *after = nullptr)
{
    Elf_Scn *section = elf_nextscn(elf, after);
    while (section && headerOf(section).sh_type != type)
        section = elf_nextscn(elf, section);
    return section;
}

} // namespace

void ElfCloser::operator()(Elf *elf) const
{
    elf_end(elf);
}

bool isElf(std::string_view bytes)
{
    return bytes.starts_with(ELFMAG "\2\1\1");
}

ElfMachine machineOfElf(std::string_view bytes)
{
    using namespace std::string_view_literals;
    const std::string_view machine =
        bytes.substr(std::min(bytes.size(), offsetof(Elf64_Ehdr, e_machine)), 2);
    return machine == "\xE0\0"sv   ? ElfMachine::AmdGpu
           : machine == "\xBE\0"sv ? ElfMachine::Cuda
                                   : ElfMachine::Other;
}

ElfFile::ElfFile(const Bytes &bytes) : m_bytes(bytes), m_elf(openElf(bytes))
{
    // libelf treats a file with truncated section headers as having none, so check them here.
    const auto header = bytes.at<Elf64_Ehdr>(0);
    std::size_t count = 0;
    std::size_t names = 0;
    if (header.e_shoff == 0)
        bytes.fail("the ELF file has no section headers");
    bytes.part(header.e_shoff, sizeof(Elf64_Shdr) * std::max<std::size_t>(1, header.e_shnum),
               "the table of ELF sections");
    if (elf_getshdrnum(m_elf.get(), &count) != 0 || count == 0
        || elf_getshdrstrndx(m_elf.get(), &names) != 0)
        fail("table of sections");
    m_end = header.e_shoff + count * sizeof(Elf64_Shdr);
    bytes.spend(count * sizeof(ElfSection));

    for (std::size_t index = 0; index < count; ++index) {
        const GElf_Shdr section = headerOf(elf_getscn(m_elf.get(), index));
        const std::string_view name = index == 0 ? "" : textAt(names, section.sh_name);
        // NVIDIA uses its own section types, instead of SHT_NOBITS, for sections that take no space
        // in the file.
        const bool isInFile = section.sh_type != SHT_NULL && section.sh_type != SHT_NOBITS
                              && (section.sh_type < SHT_LOPROC || name == ".nv.info");
        m_sections.push_back({name, section.sh_addr, section.sh_size,
                              bytes.part(isInFile ? section.sh_offset : 0,
                                         isInFile ? section.sh_size : 0, "an ELF section")});
        if (isInFile)
            m_end = std::max(m_end, section.sh_offset + section.sh_size);
    }
}

std::uint32_t ElfFile::flags() const
{
    return m_bytes.at<Elf64_Ehdr>(0).e_flags;
}

unsigned ElfFile::abiVersion() const
{
    return m_bytes.at<std::uint8_t>(EI_ABIVERSION);
}

void ElfFile::fail(std::string_view what) const
{
    m_bytes.fail(fmt::format("the ELF file has a damaged {}", what));
}

std::string_view ElfFile::textAt(std::size_t table, std::size_t offset) const
{
    // Refuse a compressed string table, since libelf would decompress it with no limit on its size.
    const bool isPlain = (headerOf(elf_getscn(m_elf.get(), table)).sh_flags & SHF_COMPRESSED) == 0;
    const char *start = isPlain ? elf_strptr(m_elf.get(), table, offset) : nullptr;
    if (!start)
        fail("table of names");
    const std::string_view text(start);
    m_bytes.spend(text.size());
    return text;
}

std::vector<ElfFunction> ElfFile::functions() const
{
    Elf_Scn *table = nextSection(m_elf.get(), SHT_SYMTAB);
    table = table ? table : nextSection(m_elf.get(), SHT_DYNSYM);
    if (!table)
        return {};
    Elf_Data *data = elf_getdata(table, nullptr);
    if (!data)
        fail("table of symbols");
    m_bytes.spend(data->d_size);
    const std::size_t names = headerOf(table).sh_link;
    std::vector<ElfFunction> functions;
    GElf_Sym symbol{};
    for (int index = 0; gelf_getsym(data, index, &symbol); ++index) {
        if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_shndx != SHN_UNDEF)
            functions.push_back({textAt(names, symbol.st_name), static_cast<std::size_t>(index),
                                 symbol.st_shndx, symbol.st_value, symbol.st_size,
                                 symbol.st_other});
    }
    return functions;
}

std::vector<ElfNote> ElfFile::notes() const
{
    std::vector<ElfNote> notes;
    for (Elf_Scn *section = nullptr; (section = nextSection(m_elf.get(), SHT_NOTE, section));) {
        const Bytes &bytes = m_sections.at(elf_ndxscn(section)).bytes;
        bytes.spend(bytes.size());
        Elf_Data *data = elf_getdata(section, nullptr);
        for (std::size_t offset = 0; offset + sizeof(GElf_Nhdr) <= bytes.size();) {
            GElf_Nhdr note{};
            std::size_t owner = 0;
            std::size_t contents = 0;
            offset = gelf_getnote(data, offset, &note, &owner, &contents);
            if (offset == 0)
                fail("note");
            const std::string_view name = bytes.part(owner, note.n_namesz, "a note").view();
            notes.push_back({name.substr(0, name.find('\0')), note.n_type,
                             bytes.part(contents, note.n_descsz, "a note")});
        }
    }
    return notes;
}

std::vector<Bytes> membersOfArchive(const Bytes &archive)
{
    const ElfHandle whole = openElf(archive);
    std::vector<Bytes> members;
    std::size_t end = SARMAG;
    for (Elf_Cmd command = ELF_C_READ_MMAP; command != ELF_C_NULL;) {
        const ElfHandle member(elf_begin(-1, command, whole.get()));
        const Elf_Arhdr *header = member ? elf_getarhdr(member.get()) : nullptr;
        if (!header)
            break;
        const auto start = static_cast<std::size_t>(elf_getbase(member.get()));
        members.push_back(
            archive.part(start, static_cast<std::size_t>(header->ar_size), "a member"));
        end = start + members.back().size();
        command = elf_next(member.get());
    }
    if (end + 1 < archive.size()) // members are padded to an even size
        archive.fail("the static library is damaged or cut off", end);
    return members;
}

} // namespace benchtrail
