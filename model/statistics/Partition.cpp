#include "model/statistics/Partition.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <memory>

namespace benchtrail {
namespace {

/// Low on purpose: the segments are candidates, which are tested afterwards.
constexpr double penalty = 2;
constexpr double kernelWidth = 2.5;
constexpr double narrowestKernel = 0.002;
constexpr std::size_t shortestSegment = 3;

constexpr double impossible = -std::numeric_limits<double>::infinity();

/// This many segments of one length are processed at once, in vector registers. Each sum is still
/// added up in the same order, so the result is the same on every processor.
constexpr std::size_t laneCount = 8;
using Lanes = std::array<double, laneCount>;

// No clones under a sanitizer: the loader picks a clone before the sanitizer is initialised.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)                               \
    && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define ALSO_FOR_AVX2 [[gnu::target_clones("avx2", "default")]]
#else
#define ALSO_FOR_AVX2
#endif

/// Extends `count` segments by one value each, so that segment i runs from `firsts[i]` to
/// `lasts[i]`, and writes each segment's gain. Two running sums are updated: `withLast`, the
/// closeness of the last value to those before it, and `similarity`, the closeness of all pairs.
ALSO_FOR_AVX2 void lengthen(const double *firsts, const double *lasts, double *__restrict withLast,
                            double *__restrict similarity, double *__restrict gains,
                            std::size_t count, double sharpness, double perValue)
{
    for (std::size_t done = 0; done < count; done += laneCount) {
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            const std::size_t i = done + lane;
            const double distance = firsts[i] - lasts[i];
            const double closeness = 1 / (1 + distance * distance * sharpness);
            withLast[i] += closeness * closeness;
            similarity[i] += 2 * withLast[i] - 1;
            gains[i] = similarity[i] * perValue;
        }
    }
}

/// The gain of every possible segment: a measure of how alike its values are. The table is
/// quadratic in the number of values, so it is meant for one window of a series.
class SegmentGains
{
public:
    SegmentGains(Values values, double sharpness)
        : m_stride((values.size() / laneCount + 3) * laneCount),
          m_gains(std::make_unique_for_overwrite<double[]>(m_stride * values.size()))
    {
        // The last lanes may run past the values into the padding. Their results are never used.
        std::vector<double> padded(m_stride, 0);
        std::vector<double> withLast(m_stride, 0);
        std::vector<double> similarity(m_stride, 0);
        std::ranges::copy(values, padded.begin());
        for (std::size_t last = 0; last < values.size(); ++last)
            lengthen(padded.data(), &padded[last], &withLast[last], similarity.data(),
                     &m_gains[last * m_stride], values.size() - last + laneCount, sharpness,
                     1 / static_cast<double>(last + 1));
    }

    /// Returns the gains of all segments of this length, indexed by their start.
    const double *ofLength(std::size_t length) const { return &m_gains[(length - 1) * m_stride]; }

private:
    std::size_t m_stride;
    std::unique_ptr<double[]> m_gains;
};

/// For each of `laneCount` consecutive ends from `firstEnd` on, returns the best total gain whose
/// last segment has `laneCount` to `firstEnd` values. Such a segment starts before all of these
/// ends, so the best gain up to its start is already known.
ALSO_FOR_AVX2 Lanes bestOfLongSegments(const SegmentGains &gains, const double *bestGain,
                                       std::size_t firstEnd)
{
    Lanes best;
    best.fill(impossible);
    for (std::size_t length = laneCount; length <= firstEnd; ++length) {
        const std::size_t start = firstEnd - length;
        const double *own = gains.ofLength(length);
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            const double gain = bestGain[start + lane] + own[start + lane];
            best[lane] = gain > best[lane] ? gain : best[lane];
        }
    }
    return best;
}

} // namespace

std::vector<std::size_t> partition(Values values)
{
    const std::size_t count = values.size();
    // The width follows the noise between near neighbours, so that a huge step hides no small one.
    const double width = std::max(kernelWidth * median(distancesAtLag(values, 2)), narrowestKernel);
    const SegmentGains gains(values, 1 / (width * width));

    std::vector<double> bestGain(count + 1, impossible);
    bestGain[0] = 0;
    const auto gainOf = [&](std::size_t end, std::size_t length) {
        return bestGain[end - length] + gains.ofLength(length)[end - length];
    };
    for (std::size_t firstEnd = 1; firstEnd <= count; firstEnd += laneCount) {
        const Lanes ofLong = bestOfLongSegments(gains, bestGain.data(), firstEnd);
        for (std::size_t end = firstEnd; end < std::min(firstEnd + laneCount, count + 1); ++end) {
            double best = ofLong[end - firstEnd];
            for (std::size_t length = std::max(firstEnd + 1, laneCount); length <= end; ++length)
                best = std::max(best, gainOf(end, length));
            for (std::size_t length = std::min(end, laneCount - 1); length >= shortestSegment;
                 --length)
                best = std::max(best, gainOf(end, length));
            bestGain[end] = best - penalty;
        }
    }

    std::vector<std::size_t> bounds = {count};
    while (const std::size_t end = bounds.back()) {
        double best = impossible;
        bounds.push_back(0);
        for (std::size_t length = shortestSegment; length <= end; ++length) {
            if (gainOf(end, length) > best) {
                best = gainOf(end, length);
                bounds.back() = end - length;
            }
        }
    }
    std::ranges::reverse(bounds);
    return bounds;
}

} // namespace benchtrail
