#include "importers/kernels/Binaries.h"

#include "model/base/Files.h"
#include "model/base/Limits.h"
#include "model/base/Text.h"
#include "model/results/Run.h"

#include <algorithm>

namespace benchtrail {
namespace {

bool isStaticLibrary(std::string_view bytes)
{
    return bytes.starts_with("!<arch>\n");
}

void readHostFile(const ElfFile &elf, GpuCode &code)
{
    const std::size_t countBefore = code.kernels.size();
    for (const ElfSection &section : elf.sections()) {
        if (section.name == ".hip_fatbin")
            readOffloadBundles(section.bytes, code);
        else if (section.name == ".nv_fatbin")
            readFatbins(section.bytes, code);
        else if (section.name.starts_with("__CLANG_OFFLOAD_BUNDLE__")
                 || section.name == ".llvm.offloading")
            code.isPresent = true;
    }
    // After separately compiled CUDA code is linked, this section only duplicates it. So it is read
    // only if no other section had kernels.
    const auto unlinked = std::ranges::find(elf.sections(), "__nv_relfatbin", &ElfSection::name);
    if (unlinked != elf.sections().end() && code.kernels.size() == countBefore)
        readFatbins(unlinked->bytes, code);
}

void readElf(const Bytes &bytes, GpuCode &code)
{
    const ElfFile elf(bytes);
    switch (machineOfElf(bytes.view())) {
    case ElfMachine::AmdGpu:
        return readCodeObject(elf, code);
    case ElfMachine::Cuda:
        return readCubin(elf, code);
    case ElfMachine::Other:
        return readHostFile(elf, code);
    }
}

} // namespace

void GpuCode::add(Kernel kernel, const Bytes &machineCode)
{
    machineCode.spend(machineCode.size() + kernel.symbol.size() + sizeof kernel);
    // JSON and the window need valid UTF-8, and a damaged name may contain any bytes.
    kernel.symbol = decodeText(std::move(kernel.symbol));
    kernel.target = decodeText(std::move(kernel.target));
    if (kernels.size() == limits::series)
        machineCode.fail("the file has more than " + counted(limits::series, "kernel")
                         + ", the limit");
    if (kernel.symbol.size() > limits::nameBytes || kernel.target.size() > limits::nameBytes)
        machineCode.fail("the name of a kernel is longer than 64 KiB, the limit");
    kernel[Fact::CodeSize] = static_cast<double>(machineCode.size());
    kernel.codeDigest = shortDigestOf(machineCode.view());
    kernels.push_back(std::move(kernel));
}

bool isBinary(std::string_view bytes)
{
    return isElf(bytes) || isStaticLibrary(bytes) || isOffloadBundle(bytes) || isFatbin(bytes)
           || isIreeModule(bytes);
}

void readBinary(const Bytes &file, GpuCode &code)
{
    if (isElf(file.view())) {
        readElf(file, code);
    } else if (isOffloadBundle(file.view())) {
        readOffloadBundles(file, code);
    } else if (isFatbin(file.view())) {
        readFatbins(file, code);
    } else if (isStaticLibrary(file.view())) {
        for (const Bytes &member : membersOfArchive(file)) {
            if (isElf(member.view()))
                readElf(member, code);
        }
    } else if (isIreeModule(file.view())) {
        readIreeModule(file, code);
    }
}

} // namespace benchtrail
