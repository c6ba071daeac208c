#pragma once

#include "model/results/Commit.h"

namespace benchtrail {

/// The numbers are stored in the database, and the lowest wins when results pool.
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

/// What the last retry of a test gave, and the golden that its row carried.
struct LastRetry
{
    /// Nothing if it failed.
    std::optional<double> value;
    std::optional<double> golden;
    /// As a fraction; nothing where the row does not say.
    std::optional<double> tolerance;
};

/// Every result of one series at one commit. A rerun that worked outweighs one that failed.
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
