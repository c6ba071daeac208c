#include "model/results/Pooling.h"

#include "model/results/Series.h"

#include <QRegularExpression>
#include <fmt/format.h>

namespace benchtrail {
namespace {

/// Removes the parts of a path in which reruns differ: dates, job numbers, attempt numbers, and the
/// numbered rounds that benchtrail writes under raw/. Other numbers stay, because they name
/// something, as in llama_8b and mi300.
std::string withoutStamps(const std::string &path)
{
    static const QRegularExpression stamp(
        R"(^.*raw/\d{4}-[^/]+/\d+|\d{4}-\d\d-\d\d[-T_:\d]*|\d{6,}|(run|try|attempt)[-_]?\d+)");
    return QString::fromStdString(path).remove(stamp).toStdString();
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
