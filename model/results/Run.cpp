#include "model/results/Run.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>

namespace benchtrail {
namespace {

void appendInteger(std::string &bytes, std::uint64_t number)
{
    static_assert(std::endian::native == std::endian::little, "fingerprints must never change");
    bytes.append(std::bit_cast<std::array<char, sizeof number>>(number).data(), sizeof number);
}

void appendText(std::string &bytes, std::string_view text)
{
    appendInteger(bytes, text.size());
    bytes += text;
}

} // namespace

std::string Origin::name() const
{
    return resultsCommit.empty() ? path : fmt::format("{}:{}", shortName(resultsCommit), path);
}

std::string fingerprintOf(const Run &run)
{
    std::vector<std::uint64_t> resultHashes;
    std::string bytes;
    for (const Result &result : run.results) {
        bytes.clear();
        appendText(bytes, result.benchmark);
        appendText(bytes, result.metric);
        appendText(bytes, result.unit);
        appendText(bytes, nameOf(result.samples.status));
        for (const double value : result.samples.values)
            appendInteger(bytes, std::bit_cast<std::uint64_t>(value));
        resultHashes.push_back(XXH3_64bits(bytes.data(), bytes.size()));
    }
    std::ranges::sort(resultHashes);

    bytes.clear();
    appendText(bytes, run.machine);
    appendText(bytes, run.time ? std::to_string(run.time->unixMilliseconds) : "");
    for (const std::uint64_t hash : resultHashes)
        appendInteger(bytes, hash);
    return digestOf(bytes);
}

std::string digestOf(std::string_view bytes)
{
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

} // namespace benchtrail
