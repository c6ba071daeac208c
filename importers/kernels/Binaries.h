#pragma once

#include "importers/kernels/ElfFile.h"
#include "model/results/Kernel.h"

#include <map>

namespace benchtrail {

/// What the readers below have found in one file.
struct GpuCode
{
    std::vector<Kernel> kernels;
    /// True if the file has GPU code, even if only PTX or bitcode, which have no registers
    /// allocated yet.
    bool isPresent = false;

    /// Adds a kernel, and records the size and a digest of its machine code.
    void add(Kernel kernel, const Bytes &machineCode);
};

/// Whether readBinary() knows this kind of file. The first kilobyte is enough.
bool isBinary(std::string_view bytes);
/// Reads any of the kinds of file below, or a library or program that contains them.
void readBinary(const Bytes &file, GpuCode &code);

/// The dynamic shared memory that each kernel is launched with, in bytes, by its symbol.
using DynamicShared = std::map<std::string, std::uint32_t, std::less<>>;
void readCodeObject(const ElfFile &elf, GpuCode &code, const DynamicShared &dynamicShared = {});
void readCubin(const ElfFile &elf, GpuCode &code);

// The readers of offload bundles and fatbins accept several in a row, with zero padding between.
bool isOffloadBundle(std::string_view bytes);
void readOffloadBundles(const Bytes &bundles, GpuCode &code);
bool isFatbin(std::string_view bytes);
void readFatbins(const Bytes &fatbins, GpuCode &code);

bool isIreeModule(std::string_view bytes);
void readIreeModule(const Bytes &module, GpuCode &code);

} // namespace benchtrail
