#pragma once

#include "collectors/hip/Options.h"

namespace benchtrail::hip {

/// Runs a command while holding the lock of its GPU. If the machine has no GPU and --gpu was not
/// given, the command runs with no lock.
[[noreturn]] void hold(const Options &options, Backend backend);

/// The second half of hold(), in a fresh process that has not started HIP. `options.words` are the
/// GPU's PCI address and then the command. It runs the command, reports the GPU's clocks and load,
/// and exits as the command did.
[[noreturn]] void watch(const Options &options);

} // namespace benchtrail::hip
