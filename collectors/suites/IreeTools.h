#pragma once

#include "collectors/suites/Launcher.h"

namespace benchtrail {

/// The path of an IREE program in the suite's `tools`, or only its name if the suite has none.
std::string ireeProgram(const CollectJob &job, const std::string &name);

/// The number of the suite's GPU: its `gpu`, else the number in a device such as hip://2, else 0.
/// Throws InputError for a device that is named otherwise, say by its UUID, unless `gpu` is set.
int ireeGpuOf(const Suite &suite);

bool isCpuDevice(std::string_view device);

/// The command that runs iree-benchmark-module on the suite's device. The suite's `run_flags` come
/// after `arguments`, and so override them.
Words ireeBenchmarkCommand(const CollectJob &job, const Words &arguments);

/// Measures the latency of one function. `target` is what its module was compiled for, if known.
Run timeIreeModule(const CollectJob &job, const std::string &benchmark, const std::string &target,
                   const Words &arguments);

/// A run with the module's size and kernels, and its compile statistics if that file exists.
Run describeIreeModule(const CollectJob &job, const std::string &benchmark,
                       const std::string &target, const std::filesystem::path &module,
                       const std::filesystem::path &statistics);

} // namespace benchtrail
