#pragma once

#include "importers/RunReader.h"

namespace benchtrail {

/// The name replaces that of a file's only benchmark, and prefixes those of its several.
void nameBenchmarks(std::vector<Run> &runs, const std::string &name);

/// What a table whose rows have no names is called, by its path below what is being imported.
std::string nameOfFile(const std::string &path);

/// Gives a run its fingerprint, and a name to each result that still lacks one.
void nameAndFingerprint(Run &run, const InputFile &file, const Mapping &mapping,
                        Warnings &warnings);

} // namespace benchtrail
