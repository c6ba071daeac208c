#pragma once

namespace benchtrail {

namespace tags {
/// The producer's own id of a run. It stands for the results in the run's fingerprint, so that a
/// file with only some of them holds the same run.
inline constexpr const char *producerId = "producer_run_id";
} // namespace tags

} // namespace benchtrail
