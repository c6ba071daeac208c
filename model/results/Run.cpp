#include "model/results/Run.h"
#include "model/results/SideMetric.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace benchtrail {
namespace {

static_assert(std::endian::native == std::endian::little, "fingerprints must never change");

/// Serialises each text after its length, and then the numbers. Lengths and numbers take eight
/// bytes.
template <typename Number>
std::string_view packed(std::initializer_list<std::string_view> texts,
                        const std::vector<Number> &numbers, std::string &buffer)
{
    static_assert(sizeof(Number) == sizeof(std::uint64_t));
    std::size_t size = sizeof(Number) * numbers.size();
    for (const std::string_view text : texts)
        size += sizeof(std::uint64_t) + text.size();
    if (buffer.size() < size)
        buffer.resize(size);

    char *end = buffer.data();
    const auto append = [&end](auto number) {
        std::memcpy(end, &number, sizeof number);
        end += sizeof number;
    };
    for (const std::string_view text : texts) {
        append(std::uint64_t{text.size()});
        end += text.copy(end, text.size());
    }
    std::ranges::for_each(numbers, append);
    return {buffer.data(), size};
}

} // namespace

std::string Origin::name() const
{
    return resultsCommit.empty() ? path : fmt::format("{}:{}", shortName(resultsCommit), path);
}

std::string fingerprintOf(const Run &run)
{
    std::vector<std::uint64_t> resultHashes;
    resultHashes.reserve(run.results.size());
    std::string buffer;
    for (const Result &result : run.results) {
        if (isSideMetric(result))
            continue;
        const std::string_view bytes =
            packed({result.benchmark, result.metric, result.unit, nameOf(result.samples.status)},
                   result.samples.values, buffer);
        resultHashes.push_back(XXH3_64bits(bytes.data(), bytes.size()));
    }
    std::ranges::sort(resultHashes);
    const std::string time = run.time ? std::to_string(run.time->unixMilliseconds) : "";
    return digestOf(packed({run.machine, time}, resultHashes, buffer));
}

std::int64_t shortDigestOf(std::string_view bytes)
{
    return static_cast<std::int64_t>(XXH3_64bits(bytes.data(), bytes.size()));
}

std::string digestOf(std::string_view bytes)
{
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

} // namespace benchtrail
