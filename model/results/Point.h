#pragma once

#include "model/results/Commit.h"

namespace benchtrail {

/// The numbers are stored in the database. When results are pooled, the lowest number wins.
enum class Status { Ok = 0, Failed = 1, Skipped = 2 };

std::string_view nameOf(Status status);

/// A series at one commit. The values mean something only when the status is ok.
struct Point
{
    CommitId commit{};
    Status status = Status::Ok;
    double value = 0;
    double minimum = 0;
    double maximum = 0;
    std::size_t sampleCount = 0;

    bool ok() const { return status == Status::Ok; }
};

/// The value of a test's last retry, and the golden that the result file gave with it.
struct LastRetry
{
    /// Empty if the retry failed.
    std::optional<double> value;
    std::optional<double> golden;
    /// As a fraction. Empty if the file does not state it.
    std::optional<double> tolerance;
};

/// All samples of one series at one commit. If one run failed and a rerun worked, the status is ok.
struct Samples
{
    Status status = Status::Skipped;
    std::vector<double> values;

    std::size_t failureCount = 0;
    /// Only for formats whose samples are retries.
    std::optional<LastRetry> lastRetry;

    void add(const Samples &later);
    Point point(CommitId commit = {}) const;
};

} // namespace benchtrail
