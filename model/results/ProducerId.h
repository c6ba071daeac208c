#pragma once

namespace benchtrail {

namespace tags {
/// The id that the producer gave a run. It replaces the results in the run's fingerprint, so that a
/// file with only some of the results counts as the same run.
inline constexpr const char *producerId = "producer_run_id";
} // namespace tags

} // namespace benchtrail
