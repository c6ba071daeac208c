#pragma once

#include "collectors/suites/Workplace.h"
#include "model/answers/Collection.h"
#include "model/base/Progress.h"
#include "model/base/Warnings.h"
#include "model/config/Config.h"

#include <functional>
#include <memory>

namespace benchtrail {

/// What the user chooses for one collection, beyond the suite.
struct CollectOptions
{
    /// Globs of benchmarks; empty for all.
    Words only;
    bool usesEveryGpu = false;
    bool isCompileOnly = false;
    /// Runs the built-in benchmarks at tiny sizes, and stores them as hip/small/NAME.
    bool isSmall = false;
    std::string backend;

    bool admits(std::string_view benchmark) const;
};

using ReadingListener = std::function<void(const Reading &)>;
using RunReceiver = std::function<void(Run)>;

/// Everything that a collector works with. The objects that it refers to must outlive it.
struct CollectJob
{
    const Suite &suite;
    const CollectOptions &options;
    const Config &config;
    Workplace place;
    Progress &progress;
    Warnings &warnings;
    /// Gets samples while they are being taken.
    ReadingListener onReading = [](const Reading &) {};
};

/// Turns a suite into runs that have their machine, but not yet their commit. Each run goes to the
/// receiver as soon as it is ready, so that stopping loses nothing that was finished.
class Collector
{
public:
    virtual ~Collector() = default;

    virtual SuitePreview preview() = 0;
    /// Measures what needs no GPU, such as dispatches and size. Called once for each build.
    virtual void compile(const RunReceiver & /*receive*/) {}
    /// Times the benchmarks. Each call starts fresh processes.
    virtual void time(const RunReceiver &receive) = 0;
};

/// The job must outlive the collector.
std::unique_ptr<Collector> makeCollector(const CollectJob &job);

/// Reads the suite's `pin_files` and `pin_commands`: the versions that the build was really made
/// from.
Tags readPins(const CollectJob &job);

/// The collector's preview, plus the suite's pin commands, worker, launcher and `prepare`.
SuitePreview previewSuite(const CollectJob &job);

/// A module that cannot be read is only a warning, since its measurements still hold.
void attachKernelsOfModule(const CollectJob &job, Run &run, const std::string &benchmark,
                           const std::filesystem::path &module,
                           const std::filesystem::path &statistics = {});

Reading readingOf(const Run &run, const Result &result);

} // namespace benchtrail
