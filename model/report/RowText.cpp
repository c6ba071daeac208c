#include "model/report/RowText.h"

#include "model/base/Text.h"
#include "model/report/MarkdownText.h"
#include "model/results/Numbers.h"

#include <fmt/format.h>

namespace benchtrail {

std::string formatBand(const Row &row)
{
    if (row.bandSource == BandSource::None)
        return {};
    if (row.bandSource == BandSource::Exact)
        return "exact";
    if (row.bandSource == BandSource::Golden)
        return fmt::format("{:.4g}% tolerance", 100 * row.band);
    std::string band = fmt::format("±{:.1f}%", 100 * row.band);
    if (row.isBandALimit && row.bandSource != BandSource::Assumed
        && row.bandSource != BandSource::Rule)
        return band + " floor";
    return row.bandSource == BandSource::History
               ? band
               : fmt::format("{} {}", band, nameOf(row.bandSource));
}

std::string formatValues(const Row &row)
{
    if (row.base && row.head && row.baseUnit == row.series.unit)
        return formatTransition(*row.base, *row.head, row.series.unit);
    return fmt::format("{} → {}", row.base ? formatValue(*row.base, row.baseUnit) : "–",
                       row.head ? formatValue(*row.head, row.series.unit) : "–");
}

std::string formatNote(const Row &row)
{
    switch (row.note) {
    case RowNote::None:
        break;
    case RowNote::Muted:
        return "muted";
    case RowNote::NoDirection:
        return "no better direction";
    case RowNote::Rounding:
        return "one step of rounding";
    case RowNote::SameAsRecent:
        return "recent commits measured about the same";
    case RowNote::NotRepeated:
        return fmt::format("a rerun did not repeat {}: one run was {}, and another {}",
                           row.verdict == Verdict::Inconclusive ? "it" : "all of it",
                           formatPercent(row.changeOfSpike), formatPercent(row.changeOfRerun));
    case RowNote::Repeated:
        return row.verdict == Verdict::Inconclusive
                   ? "a rerun agreed, but two runs stray this far by chance too"
                   : "a rerun confirmed it";
    case RowNote::WorthRerun:
        return "worth a rerun";
    case RowNote::Suspicious:
        return "suspicious: check that it still does the work";
    case RowNote::FailedInBaselineToo:
        return "failed in the baseline too";
    case RowNote::FailedInBaseline:
        return "failed in the baseline";
    case RowNote::SkippedInBaseline:
        return "skipped in the baseline";
    case RowNote::Skipped:
        return "skipped";
    case RowNote::NotRun:
        return "not run";
    case RowNote::OtherUnit:
        return "another kind of unit";
    case RowNote::ZeroRate:
        return "a rate rounded to zero";
    case RowNote::ToleranceUnknown:
        return "over its golden, whose tolerance only the suite's config has";
    case RowNote::SlackGolden:
        return "the golden is slack";
    case RowNote::LastRetryFailed:
        return "the last retry failed";
    case RowNote::StrayGolden:
        return "this golden matches no series";
    case RowNote::AcceptedAsGolden:
        return "accepted as its golden";
    case RowNote::AcceptedInTriage:
        return "accepted in triage";
    case RowNote::AttemptsFailed:
        return fmt::format("{} of {} attempts failed", row.failedAttempts, row.attempts);
    case RowNote::SkippedOnBothSides:
        return "skipped on both sides";
    case RowNote::NoTime:
        return "it took no time at all";
    case RowNote::SameBinary:
        return "the binary is the same";
    case RowNote::OtherCode:
        return "the benchmark's code changed: it has another version";
    case RowNote::OtherRevision:
        return "the benchmark's own revision changed";
    case RowNote::HiddenPeak:
        return "an earlier command's peak hides this one's";
    case RowNote::WiderSpread:
        return "the spread of its repetitions grew";
    case RowNote::NarrowerSpread:
        return "the spread of its repetitions shrank";
    case RowNote::Outweighed:
        return "the total time of the kernels fell";
    case RowNote::TargetMovedAsFar:
        return fmt::format("the target branch itself moved {}", formatPercent(row.changeOfTarget));
    case RowNote::TargetMovedPartly:
        return fmt::format("{} of it may be the target branch's own",
                           formatPercent(row.changeOfTarget));
    case RowNote::AcceptedOnTarget:
        return "the target branch had already moved its golden";
    case RowNote::GoldenHasIt:
        return "its golden has this value already; to accept it, first tighten that golden on the "
               "target branch";
    case RowNote::OtherSampling:
        return "sampled in another way; to join the histories, add to [aliases] "
               + codeSpan(fmt::format("{} = {}", jsonString(row.baseBenchmark),
                                      jsonString(row.series.key.benchmark)));
    }
    return {};
}

} // namespace benchtrail
