#pragma once

#include "collectors/hip/Options.h"

namespace benchtrail::hip {

/// Runs a command while other collectors keep off its GPU. With no GPU named, a machine that has
/// none runs the command all the same.
[[noreturn]] void hold(const Options &options, Backend backend);

/// The second half of hold(), in a process that has not started HIP. Its first word is the GPU's
/// PCI address. It says in what state the GPU was, and ends as the command did.
[[noreturn]] void watch(const Options &options);

} // namespace benchtrail::hip
