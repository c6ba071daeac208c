// NVIDIA's machine code: an ELF file with a section of code for each kernel.

#include "importers/kernels/Binaries.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace benchtrail {
namespace {

constexpr unsigned kernelBit = 0x10;

enum class Attribute : std::uint8_t { FrameSize = 0x11, StackSize = 0x12, Registers = 0x2F };

/// The attributes' values, by symbol index and attribute.
using Attributes = std::map<std::pair<std::size_t, Attribute>, std::uint32_t>;

/// Parses the section .nv.info. Each record has a format byte, an attribute byte and a 16-bit
/// field. In one format, that field is the length of the data that follows.
Attributes attributesIn(const Bytes &info)
{
    constexpr std::uint8_t sizedFormat = 4;
    info.spend(info.size());
    Attributes attributes;
    for (std::size_t offset = 0; offset < info.size();) {
        const std::size_t size =
            info.at<std::uint8_t>(offset) == sizedFormat ? info.at<std::uint16_t>(offset + 2) : 0;
        const Bytes record = info.part(offset, 4 + size, "an attribute of a kernel");
        if (size == 8)
            attributes[{record.at<std::uint32_t>(4), Attribute{record.at<std::uint8_t>(1)}}] =
                record.at<std::uint32_t>(8);
        offset += record.size();
    }
    return attributes;
}

/// Whether this is one of the opcodes that ptxas generates for mma, wgmma and tcgen05.mma. The
/// names in the comments are nvdisasm's.
bool isMatrixOpcode(std::uint32_t opcode, unsigned sm)
{
    const auto isAmong = [&](std::initializer_list<std::uint32_t> opcodes) {
        return std::ranges::count(opcodes, opcode) > 0;
    };
    if (isAmong({0x237, 0x23C, 0x23D, 0x23F})) // IMMA, HMMA, BMMA, DMMA
        return true;
    if (sm < 80)
        return opcode == 0x236; // Volta's HMMA
    if (sm == 90)
        return isAmong({0x9F0, 0x9F1, 0x9F2, 0x9F3, 0xDF0, 0xDF1, 0xDF2, 0xDF3}); // ?GMMA
    if (sm >= 100 && sm < 120)
        return isAmong({0x5EA, 0x9EA, 0xDEA, 0xFEA});  // UTC?MMA
    return sm >= 89 && isAmong({0x27A, 0x47A, 0x47F}); // QMMA, OMMA
}

double countMatrixInstructions(const Bytes &code, unsigned sm)
{
    constexpr unsigned firstWithTensorCores = 70;
    constexpr std::size_t instructionBytes = 16;
    double count = 0;
    for (std::size_t offset = 0;
         sm >= firstWithTensorCores && offset + instructionBytes <= code.size();
         offset += instructionBytes)
        count += isMatrixOpcode(code.at<std::uint16_t>(offset) & 0xFFFU, sm) ? 1 : 0;
    return count;
}

} // namespace

void readCubin(const ElfFile &elf, GpuCode &code)
{
    code.isPresent = true;
    const unsigned sm = (elf.abiVersion() >= 8 ? elf.flags() >> 8U : elf.flags()) & 0xFFU;
    std::unordered_map<std::string_view, const ElfSection *> sections;
    for (const ElfSection &section : elf.sections())
        sections.emplace(section.name, &section);
    const auto sectionOf = [&](std::string_view prefix, std::string_view name) {
        const auto found = sections.find(fmt::format("{}{}", prefix, name));
        return found == sections.end() ? nullptr : found->second;
    };
    const ElfSection *info = sectionOf(".nv.info", "");
    const Attributes attributes = info ? attributesIn(info->bytes) : Attributes();

    for (const ElfFunction &function : elf.functions()) {
        if ((function.other & kernelBit) == 0)
            continue;
        const auto attributeOf = [&](Attribute attribute) {
            // All bits set means that the stack size is unknown, because of recursion.
            const auto found = attributes.find({function.index, attribute});
            return found == attributes.end() || found->second == UINT32_MAX
                       ? std::nullopt
                       : std::optional<double>(found->second);
        };
        const ElfSection *text = sectionOf(".text.", function.name);
        if (!text)
            elf.bytes().fail("the cubin names a kernel whose code it lacks");
        const ElfSection *shared = sectionOf(".nv.shared.", function.name);
        Kernel kernel{std::string(function.name), fmt::format("sm_{}", sm)};
        kernel[Fact::Registers] = attributeOf(Attribute::Registers);
        // Before linking, only the kernel's own frame is known.
        kernel[Fact::Scratch] = attributeOf(Attribute::StackSize)
                                    ? attributeOf(Attribute::StackSize)
                                    : attributeOf(Attribute::FrameSize);
        kernel[Fact::Shared] = shared ? static_cast<double>(shared->size) : 0;
        kernel[Fact::MatrixInstructions] = countMatrixInstructions(text->bytes, sm);
        code.add(std::move(kernel), text->bytes);
    }
}

} // namespace benchtrail
