#pragma once

#include "importers/ResultFile.h"
#include "model/results/Kernel.h"

namespace benchtrail {

// The readers below throw InputError if a file is damaged. rocprof's CSV files are not read here:
// they are result formats, under importers/formats, which attach the kernels to their runs.

bool isSqliteFile(std::string_view bytes);
/// Returns nothing for a database that rocprof did not write.
std::optional<KernelSet> readRocprofDatabase(std::string_view bytes, const std::string &file);

bool isPytorchTrace(std::string_view bytes);
KernelSet readPytorchTrace(std::string_view bytes, const std::string &file);

/// Reads IREE's benchmarks of single dispatches. Returns nothing for any other file.
std::optional<KernelSet> readDispatchBenchmarks(const ResultFile &file, Warnings &warnings);

} // namespace benchtrail
