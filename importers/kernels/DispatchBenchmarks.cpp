// Reads kernel times from the output of iree-benchmark-module, when it is run on the modules that
// --iree-hal-dump-executable-benchmarks-to writes.

#include "importers/Format.h"
#include "importers/kernels/ProfileBuilder.h"
#include "importers/kernels/Profiles.h"
#include "model/base/Pattern.h"

namespace benchtrail {

std::optional<KernelSet> readDispatchBenchmarks(const ResultFile &file, Warnings &warnings)
{
    // The groups are the executable, its variant, and the kernel, whose name starts with the
    // executable's.
    static const Pattern parts(
        R"(^BM_([^/]*?_(?:dispatch|encoding)_\d+)_([^/]+?)_(\1(?:_[^/]*)?)(?:/|$))");
    const Format &format = formatNamed("google-benchmark");
    if (!format.recognises(file))
        return std::nullopt;
    ProfileBuilder profile;
    for (const Run &run : format.read(file, warnings)) {
        for (const Result &result : run.results) {
            const Pattern::Groups name = parts.find(result.benchmark);
            if (name.empty() || result.metric != metrics::latency)
                continue;
            if (result.samples.values.empty()
                || !profile.add({name[3], name[2], result.samples.point().value, std::nullopt}))
                file.fail(0, name[3] + " has no time, so the total would be too small");
        }
    }
    KernelSet set = profile.take();
    return set.kernels.empty() ? std::nullopt : std::optional(std::move(set));
}

} // namespace benchtrail
