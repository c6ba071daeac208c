// An AMDGPU code object: an ELF file whose notes describe each kernel in MessagePack.

#include "importers/kernels/Binaries.h"
#include "model/kernels/Occupancy.h"
#include "model/results/Run.h"

#include <fmt/format.h>
#define MSGPACK_NO_BOOST
#include <msgpack/object.hpp>
#include <msgpack/unpack.hpp>

#include <algorithm>
#include <set>
#include <span>
#include <unordered_map>

namespace benchtrail {
namespace {

constexpr std::uint32_t metadataNote = 32;

/// A MessagePack map in the metadata note. A member of the wrong type counts as absent.
class Metadata
{
public:
    explicit Metadata(const msgpack::object &map) : m_map(map) {}

    std::string_view text(std::string_view key) const
    {
        const msgpack::object *value = find(key, msgpack::type::STR);
        return value ? textOf(*value) : std::string_view();
    }

    std::optional<std::uint32_t> number(std::string_view key) const
    {
        const msgpack::object *value = find(key, msgpack::type::POSITIVE_INTEGER);
        return value && value->via.u64 <= UINT32_MAX
                   ? std::optional(static_cast<std::uint32_t>(value->via.u64))
                   : std::nullopt;
    }

    bool isOff(std::string_view key) const
    {
        const msgpack::object *flag = find(key, msgpack::type::BOOLEAN);
        return flag ? !flag->via.boolean : number(key) == 0U;
    }

    std::span<const msgpack::object> list(std::string_view key) const
    {
        const msgpack::object *value = find(key, msgpack::type::ARRAY);
        return value ? std::span(value->via.array.ptr, value->via.array.size)
                     : std::span<const msgpack::object>();
    }

    const msgpack::object *find(std::string_view key, msgpack::type::object_type type) const
    {
        if (m_map.type != msgpack::type::MAP)
            return nullptr;
        for (const msgpack::object_kv &member : std::span(m_map.via.map.ptr, m_map.via.map.size)) {
            if (member.key.type == msgpack::type::STR && textOf(member.key) == key)
                return member.val.type == type ? &member.val : nullptr;
        }
        return nullptr;
    }

private:
    static std::string_view textOf(const msgpack::object &text)
    {
        return {text.via.str.ptr, text.via.str.size};
    }

    const msgpack::object &m_map;
};

msgpack::object_handle unpackNote(const Bytes &note)
{
    constexpr std::size_t deepest = 8;
    const std::size_t size = note.size();
    const auto pointsIntoNote = [](msgpack::type::object_type, std::size_t, void *) {
        return true;
    };
    try {
        return msgpack::unpack(note.view().data(), size, pointsIntoNote, nullptr,
                               msgpack::unpack_limit(size, size / 2, size, size, size, deepest));
    } catch (const msgpack::unpack_error &) {
        note.fail("the note that describes the kernels is damaged");
    }
}

/// Reads the target from the ELF flags. Kernels written in assembly often leave it out of the note.
std::string targetInFlags(const ElfFile &elf)
{
    static const std::map<std::uint32_t, const char *> processors = {
        {0x2C, "gfx900"},  {0x2F, "gfx906"},  {0x30, "gfx908"},  {0x3F, "gfx90a"},
        {0x40, "gfx940"},  {0x4B, "gfx941"},  {0x4C, "gfx942"},  {0x4F, "gfx950"},
        {0x36, "gfx1030"}, {0x41, "gfx1100"}, {0x46, "gfx1101"}, {0x47, "gfx1102"},
        {0x44, "gfx1103"}, {0x43, "gfx1150"}, {0x4A, "gfx1151"}, {0x48, "gfx1200"},
        {0x4E, "gfx1201"}};
    static constexpr std::array xnack = {"", "", ":xnack-", ":xnack+"};
    const std::uint32_t number = elf.flags() & 0xFFU;
    const auto known = processors.find(number);
    return (known == processors.end() ? fmt::format("amdgpu-{:#x}", number) : known->second)
           + xnack[elf.abiVersion() < 2 ? 0 : (elf.flags() >> 8U) & 3U];
}

bool isMfma(std::uint32_t word)
{
    const std::uint32_t opcode = (word >> 16U) & 127U;
    const bool isPackedArithmetic = opcode >= 0x30 && opcode <= 0x33;
    const bool movesAccumulator = opcode == 0x58 || opcode == 0x59;
    return word >> 23U == 0x1A7 && opcode >= 0x2D && !isPackedArithmetic && !movesAccumulator;
}

bool isWmma(std::uint32_t word)
{
    const std::uint32_t opcode = (word >> 16U) & 127U;
    return word >> 23U == 0x198 && opcode >= 0x40 && opcode <= 0x5A;
}

/// Counts the 32-bit words that pass the test. Testing every word avoids the need for a
/// disassembler.
template <typename Test>
std::size_t countWords(std::string_view code, Test isCounted)
{
    std::size_t count = 0;
    std::uint32_t word = 0;
    for (std::size_t offset = 0; offset + sizeof word <= code.size(); offset += sizeof word) {
        std::memcpy(&word, code.data() + offset, sizeof word);
        count += isCounted(word) ? 1U : 0U;
    }
    return count;
}

/// Returns nothing for a target whose instruction encoding is unknown.
std::optional<double> countMatrixInstructions(std::string_view target, std::string_view code)
{
    if (target.starts_with("gfx10"))
        return 0;
    if (target.starts_with("gfx9"))
        return static_cast<double>(countWords(code, isMfma));
    if (target.starts_with("gfx11") || target.starts_with("gfx120")
        || target.starts_with("gfx12-generic"))
        return static_cast<double>(countWords(code, isWmma));
    return std::nullopt;
}

/// Whether the code has a call: s_swappc_b64, with the return address in the registers that the
/// calling convention assigns to it.
bool callsFunctions(std::string_view target, std::string_view code)
{
    const std::uint32_t call = target.starts_with("gfx9")    ? 0xBE9E1E
                               : target.starts_with("gfx10") ? 0xBE9E21
                                                             : 0xBE9E49;
    return countWords(code, [call](std::uint32_t word) { return word >> 8U == call; }) > 0;
}

/// Returns the machine code that belongs to no kernel, which is the functions that kernels call.
std::string codeBetween(std::vector<std::string_view> kernels, const ElfFile &elf)
{
    const auto text = std::ranges::find(elf.sections(), ".text", &ElfSection::name);
    if (text == elf.sections().end())
        return {};
    std::ranges::sort(kernels, {}, [](std::string_view code) { return code.data(); });
    std::string between;
    const char *next = text->bytes.view().data();
    const char *const end = next + text->bytes.size();
    for (const std::string_view kernel : kernels) {
        between.append(next, std::clamp(kernel.data(), next, end));
        next = std::clamp(kernel.data() + kernel.size(), next, end);
    }
    return between.append(next, end);
}

/// Adds the called functions to the digest of each kernel that makes a call. It is not known which
/// function a kernel calls, so all of them count. If they have matrix instructions, a caller's
/// count of zero becomes unknown.
void addCalledCode(std::span<Kernel> kernels, const std::vector<std::string_view> &codes,
                   const ElfFile &elf)
{
    std::optional<std::int64_t> digest;
    bool hasMatrixInstructions = false;
    for (std::size_t i = 0; i < kernels.size(); ++i) {
        Kernel &kernel = kernels[i];
        if (!callsFunctions(kernel.target, codes[i]))
            continue;
        if (!digest) {
            const std::string called = codeBetween(codes, elf);
            elf.bytes().spend(called.size());
            digest = shortDigestOf(called);
            hasMatrixInstructions = countMatrixInstructions(kernel.target, called) > 0;
        }
        kernel.codeDigest ^= *digest;
        if (hasMatrixInstructions && kernel[Fact::MatrixInstructions] == 0)
            kernel[Fact::MatrixInstructions].reset();
    }
}

class MachineCode
{
public:
    explicit MachineCode(const ElfFile &elf) : m_elf(elf)
    {
        for (const ElfFunction &function : elf.functions()) {
            m_functions.emplace(function.name, function);
            m_starts.emplace(function.section, function.address);
        }
    }

    Bytes of(const Metadata &kernel) const
    {
        // The note's symbol is that of the kernel's descriptor.
        std::string_view name = kernel.text(".symbol");
        name.remove_suffix(name.ends_with(".kd") ? 3 : 0);
        auto found = m_functions.find(name);
        found = found == m_functions.end() ? m_functions.find(kernel.text(".name")) : found;
        if (found == m_functions.end() || found->second.section >= m_elf.sections().size())
            m_elf.bytes().fail("the code object describes a kernel whose code it lacks");
        const ElfFunction &function = found->second;
        const ElfSection &section = m_elf.sections()[function.section];
        const Bytes rest = section.bytes.from(function.address - section.address, "a kernel");
        if (function.size > 0)
            return rest.part(0, function.size, "a kernel");
        // A kernel written in assembly may have no size. It then ends where the next function
        // starts.
        const auto next = m_starts.upper_bound({function.section, function.address});
        return next == m_starts.end() || next->first != function.section
                   ? rest
                   : rest.part(0, next->second - function.address, "a kernel");
    }

private:
    const ElfFile &m_elf;
    std::unordered_map<std::string_view, ElfFunction> m_functions;
    std::set<std::pair<std::size_t, std::uint64_t>> m_starts;
};

Kernel kernelOf(const Metadata &entry, const std::string &target,
                const DynamicShared &dynamicShared)
{
    Kernel kernel{std::string(entry.text(".name")), target};
    kernel[Fact::Registers] = entry.number(".vgpr_count");
    kernel[Fact::ScalarRegisters] = entry.number(".sgpr_count");
    kernel[Fact::Scratch] = entry.number(".private_segment_fixed_size");
    kernel[Fact::Shared] = entry.number(".group_segment_fixed_size");
    kernel[Fact::WorkgroupSize] = entry.number(".max_flat_workgroup_size");
    kernel[Fact::Buffers] = static_cast<double>(
        std::ranges::count_if(entry.list(".args"), [](const msgpack::object &argument) {
            return Metadata(argument).text(".value_kind") == "global_buffer";
        }));
    if (const auto dynamic = dynamicShared.find(kernel.symbol); dynamic != dynamicShared.end())
        kernel[Fact::Shared] = kernel[Fact::Shared].value_or(0) + dynamic->second;

    const auto whole = [&](Fact fact) {
        return static_cast<std::int64_t>(kernel[fact].value_or(0));
    };
    const std::optional<Occupancy> occupancy = occupancyOf(
        target, {whole(Fact::Registers), whole(Fact::ScalarRegisters), whole(Fact::Shared),
                 whole(Fact::WorkgroupSize), entry.number(".wavefront_size").value_or(0),
                 entry.isOff(".workgroup_processor_mode")});
    if (occupancy && kernel[Fact::Registers]) {
        kernel[Fact::Occupancy] = static_cast<double>(occupancy->waves);
        kernel.occupancyLimit = occupancy->limit;
    }
    return kernel;
}

} // namespace

void readCodeObject(const ElfFile &elf, GpuCode &code, const DynamicShared &dynamicShared)
{
    code.isPresent = true;
    const MachineCode machineCode(elf);
    bool hasNote = false;
    std::vector<std::string_view> codes;
    // A code object that was linked from several files has a note for each of them.
    for (const ElfNote &note : elf.notes()) {
        if (note.owner != "AMDGPU" || note.type != metadataNote)
            continue;
        hasNote = true;
        const msgpack::object_handle handle = unpackNote(note.contents);
        const Metadata root(handle.get());
        if (!root.find("amdhsa.kernels", msgpack::type::ARRAY))
            note.contents.fail("the note has no list of kernels for HSA");
        const std::string_view triple = root.text("amdhsa.target");
        const std::size_t start = triple.find("gfx");
        const std::string target = start == std::string_view::npos
                                       ? targetInFlags(elf)
                                       : std::string(triple.substr(start));
        for (const msgpack::object &object : root.list("amdhsa.kernels")) {
            const Metadata entry(object);
            if (entry.text(".name").empty())
                note.contents.fail("the note has a kernel with no name");
            const Bytes bytes = machineCode.of(entry);
            Kernel kernel = kernelOf(entry, target, dynamicShared);
            kernel[Fact::MatrixInstructions] = countMatrixInstructions(target, bytes.view());
            code.add(std::move(kernel), bytes);
            codes.push_back(bytes.view());
        }
    }
    if (!hasNote)
        elf.bytes().fail("the code object has no note that describes its kernels. It is damaged, "
                         "or older than version 3");
    addCalledCode(std::span(code.kernels).last(codes.size()), codes, elf);
}

} // namespace benchtrail
