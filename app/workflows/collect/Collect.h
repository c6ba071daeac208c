#pragma once

#include "app/workflows/kernels/KernelFile.h"
#include "collectors/revisions/Interleaving.h"
#include "model/config/Project.h"
#include "model/results/Mapping.h"

namespace benchtrail {

// Nothing but collectResults(), compareRevisions() and bisectRevisions() runs a config's commands.

struct CollectRequest
{
    Suite suite;
    CollectOptions options;
    Mapping mapping;
    /// Where a command that was given on the command line runs.
    std::filesystem::path folder;
    /// Called with samples as they arrive, on the worker thread.
    ReadingListener onReading = [](const Reading &) {};
    /// Files whose kernels are stored with the runs. They are read last, since the suite may write
    /// them.
    std::vector<KernelFile> kernels;
};

struct RangeRequest
{
    CollectRequest collect;
    std::string base;
    std::string head;
    InterleavingRules rules;
    /// Forgets an earlier bisection of the same range.
    bool restarts = false;
};

/// This machine's GPUs, and what each suite would run.
CollectionOffer offerCollections(const Project &project, const std::vector<Suite> &suites,
                                 const CollectOptions &options, Warnings &warnings,
                                 Progress &progress);

/// Runs a suite in the user's checkout, and stores the results at its commit.
Collection collectResults(const Project &project, const CollectRequest &request, Warnings &warnings,
                          Progress &progress);

/// `ab` and `bisect`. Both store what they measure, and leave the user's checkout alone.
AbResult compareRevisions(const Project &project, const RangeRequest &request, Warnings &warnings,
                          Progress &progress);
Bisection bisectRevisions(const Project &project, const RangeRequest &request, Warnings &warnings,
                          Progress &progress);

/// Fills in the request's range, benchmark and metric from the worst matching incident. If a
/// revision is given, it must be among the incident's suspects; otherwise the incident must be
/// open. Throws InputError if no incident matches.
void aimAtIncident(const Project &project, const std::string &revision, RangeRequest &request,
                   Progress &progress);

} // namespace benchtrail
