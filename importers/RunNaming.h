#pragma once

#include "importers/RunReader.h"

namespace benchtrail {

/// Applies --benchmark NAME. If the runs have one benchmark, the name replaces its name. If they
/// have several, it becomes their prefix.
void nameBenchmarks(std::vector<Run> &runs, const std::string &name);

/// Returns the path without its extension. It is the benchmark name of a table whose rows have no
/// names.
std::string nameOfFile(const std::string &path);

/// Computes the run's fingerprint, and names each result that still has no benchmark. Such a result
/// is named after its file, or after the folder for IREE's compilation_info files, which all have
/// the same name. A folder's name is part of the fingerprint, since it tells runs apart. A file's
/// name is not, since a copy may be named differently.
void nameAndFingerprint(Run &run, const InputFile &file, const Mapping &mapping,
                        Warnings &warnings);

} // namespace benchtrail
