#include "model/report/JsonReport.h"

#include "model/report/BaselineText.h"
#include "model/report/IncidentText.h"
#include "model/report/KernelJson.h"
#include "model/report/RowText.h"
#include "model/report/Why.h"
#include "model/verdicts/KernelVerdicts.h"

#include <set>

namespace benchtrail {
namespace {

void writeParameters(JsonWriter &json, std::span<const Parameter> parameters)
{
    std::set<std::string_view> keys;
    for (const auto &[key, value] : parameters) {
        if (!keys.insert(key).second)
            continue;
        if (const std::optional<double> number = numberOfParameter(value))
            json.field(key, *number);
        else
            json.field(key, value);
    }
}

void writeRow(JsonWriter &json, const Row &row)
{
    writeSeriesKey(json, row.series.key, row.series.unit);
    json.field("base", row.base);
    json.field("head", row.head);
    json.field("change", row.change);
    json.field("verdict", nameOf(row.verdict));
    json.field("band", row.bandSource == BandSource::None ? std::nullopt : std::optional(row.band));
    json.field("band_source", nameOf(row.bandSource));
    json.field("base_commit", nullIfEmpty(row.baseCommit));
    json.field("note", nullIfEmpty(formatNote(row)));
    json.field("suspicious", row.isSuspicious);
    json.field("slack", row.isSlack);
    json.field("worth_rerun", row.note == RowNote::WorthRerun);
}

void writeComparison(JsonWriter &json, const Comparison &comparison)
{
    json.field("against", comparison.against);
    json.object("baseline", [&] {
        json.field("commit", nullIfEmpty(comparison.baseline.commit));
        json.field("label", nullIfEmpty(comparison.baseline.label));
        json.field("why", whyText(comparison.baseline));
    });
    json.field("compared", comparison.comparedCount());
    const std::optional<TotalTime> &total = comparison.totalTime;
    const std::optional<double> ofTotal =
        total ? relativeChange(total->base, total->head) : std::nullopt;
    json.field("latency_change",
               comparison.meanLatencyChange() ? comparison.meanLatencyChange() : ofTotal);
    if (total) {
        json.object("total_time", [&] {
            json.field("base", total->base);
            json.field("head", total->head);
            json.field("change", ofTotal);
            json.field("regression", total->isRegression);
        });
    }
    if (!comparison.explanations.empty()) {
        json.field("why", nullIfEmpty(whyOf(explanationsOfNews(comparison))));
        writeChangedKernels(json, comparison.explanations);
    }
    json.list("rows", [&] {
        for (const Row &row : comparison.rows)
            json.entry([&] { writeRow(json, row); });
    });
}

} // namespace

void writeSeriesKey(JsonWriter &json, const SeriesKey &key, std::string_view unit)
{
    json.field("benchmark", key.benchmark);
    json.field("metric", key.metric);
    json.field("machine", key.machine);
    json.field("unit", unit);
}

void writeFields(JsonWriter &json, const Series &series)
{
    writeSeriesKey(json, series.key, series.unit);
    json.field("better", nameOf(series.better));
    json.field("kind", nameOf(series.kind));
    json.field("points", series.pointCount);
    json.field("noise", series.noise);
    const Family family = series.family();
    json.field("family", family.name);
    json.object("parameters", [&] { writeParameters(json, family.parameters); });
}

void writeFields(JsonWriter &json, const Series &series, const Point &point, const Commit &commit)
{
    writeSeriesKey(json, series.key, series.unit);
    json.field("commit", commit.name);
    json.field("on_main", commit.onMain());
    json.field("status", nameOf(point.status));
    json.field("value", point.ok() ? std::optional(point.value) : std::nullopt);
    json.field("samples", point.sampleCount);
}

void writeFields(JsonWriter &json, const Finding &finding, const Timeline &timeline)
{
    writeSeriesKey(json, finding.key, finding.unit);
    json.field("type", nameOf(finding.type));
    json.field("direction", nameOf(finding.direction));
    json.field("commit", timeline.at(finding.commit).name);
    json.field("previous_commit", finding.previousCommit == finding.commit
                                      ? std::nullopt
                                      : nullIfEmpty(timeline.at(finding.previousCommit).name));
    json.field("subject", nullIfEmpty(timeline.at(finding.commit).subject));
    json.field("before", finding.before);
    json.field("after", finding.after);
    json.field("change", relativeChange(finding.before, finding.after));
    json.field("provisional", finding.provisional);
    json.field("closed", finding.isClosed);
    json.field("moved_with_golden", finding.movedWithGolden);
    json.field("no_longer_measured", finding.isRetired);
    json.field("dip", finding.isOfDip);
    json.field("suspicious", finding.isSuspicious());
    json.field("unstable", finding.isFlip);
    json.field("added_by_hand", finding.isAdded);
    json.field("recovered", finding.recoveredAt.has_value());
    json.field("recovered_commit", finding.recoveredAt
                                       ? nullIfEmpty(timeline.at(*finding.recoveredAt).name)
                                       : std::nullopt);
}

void writeFields(JsonWriter &json, const Incident &incident, const Timeline &timeline)
{
    json.field("direction", nameOf(incident.direction));
    json.field("id", incident.id);
    json.field("open", incident.isOpen());
    json.field("drift", incident.isDrift);
    json.field("recovered", incident.isRecovered);
    json.field("no_longer_measured", incident.isRetired);
    json.field("dip", incident.isOfDip);
    json.field("minor", incident.isMinor);
    json.field("cause", nameOf(incident.cause.value_or(Cause::Unknown)));
    json.field("likely_commit", nullIfEmpty(incident.likelyCommit));
    json.field("previous_commit", timeline.at(incident.previousCommit).name);
    json.field("commit", timeline.at(incident.commit).name);
    json.list("findings", [&] {
        for (const std::size_t index : incident.findings)
            json.entry(index);
    });
    if (!incident.explanations.empty())
        json.field("why", nullIfEmpty(whyOf(incident.explanations)));
    json.field("suspect_count", incident.suspectCount);
    json.list("suspects", [&] {
        for (const Suspect &suspect : incident.suspects) {
            json.entry([&] {
                json.field("commit", suspect.commit.name);
                json.field("subject", nullIfEmpty(suspect.commit.subject));
                json.field("author", nullIfEmpty(suspect.commit.author));
                json.field("measured", suspect.isMeasured);
                json.field("changes", nullIfEmpty(filesOf(suspect)));
            });
        }
    });
    json.list("evidence", [&] {
        for (const Evidence &evidence : incident.evidence) {
            json.entry([&] {
                json.field("kind", nameOf(evidence.kind));
                json.field("reading", evidence.reading);
            });
        }
    });
}

void writeUnstable(JsonWriter &json, std::span<const UnstableSeries> all, const Timeline &timeline)
{
    json.list("unstable", [&] {
        for (const UnstableSeries &unstable : all) {
            json.entry([&] {
                writeSeriesKey(json, unstable.key, unstable.unit);
                json.field("low", unstable.low);
                json.field("high", unstable.high);
                json.field("flips", unstable.flipCount);
                json.field("last_commit", timeline.at(unstable.lastFlip).name);
            });
        }
    });
}

void writeFields(JsonWriter &json, const Report &report)
{
    json.field("head", nullIfEmpty(report.headCommit));
    json.field("synthetic", report.isSynthetic);
    json.field("validation_skipped", nullIfEmpty(report.skippedChecks));
    json.list("comparisons", [&] {
        for (const Comparison &comparison : report.comparisons)
            json.entry([&] { writeComparison(json, comparison); });
    });
}

void writeFields(JsonWriter &json, const ListedGolden &listed)
{
    const Golden &golden = listed.golden;
    writeSeriesKey(json, golden.key, golden.value.unit);
    json.field("value", golden.value.value);
    json.field("tolerance", listed.tolerance);
    json.field("suite", nullIfEmpty(golden.suite));
    json.field("file", golden.place.file);
    json.field("latest", listed.latestValue);
    json.field("latest_machine", nullIfEmpty(listed.latestMachine));
    json.field("latest_commit", nullIfEmpty(listed.latestCommit));
}

} // namespace benchtrail
