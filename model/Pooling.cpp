#include "model/Pooling.h"

#include "model/Series.h"
#include "model/Text.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

/// Reruns differ by a stamp or a counter. Digits that end a word, as in mi300, are kept.
std::string withoutStamps(std::string_view path)
{
    std::string kept;
    bool isInWord = false;
    for (const char c : path) {
        isInWord = isLetter(c) || (isInWord && isDigit(c));
        if (isInWord || !isDigit(c))
            kept += c;
    }
    return kept;
}

} // namespace

void warnIfPoolingLooksWrong(const RunAppearance &one, const RunAppearance &other,
                             std::string_view benchmark, Warnings &warnings)
{
    const auto warn = [&](const std::string &advice) {
        warnings.add(
            "files that were pooled",
            fmt::format(
                "{} and {} both hold {} for one commit and machine, and were pooled as reruns. {}",
                one.file, other.file, benchmark, advice));
    };
    if (one.machine == defaultMachine && !one.host.empty() && !other.host.empty()
        && one.host != other.host) {
        warn(fmt::format("Their hosts are {} and {}: if those are different machines, use "
                         "--machine-from host or --machine NAME.",
                         one.host, other.host));
    } else if (withoutStamps(one.file) != withoutStamps(other.file)) {
        warn("If they are different models or machines, use --benchmark NAME, --machine NAME or "
             "--path-pattern '{machine}/{benchmark}.json'.");
    }
}

} // namespace benchtrail
