#include "views/models/CommitDetails.h"

#include "model/base/Text.h"
#include "model/base/Time.h"
#include "model/report/IncidentText.h"
#include "model/results/Addresses.h"
#include "model/results/Numbers.h"
#include "model/results/Point.h"
#include "model/results/Run.h"
#include "model/results/Timeline.h"
#include "model/triage/Finding.h"
#include "model/triage/Levels.h"
#include "views/plots/Trace.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QColor>

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace benchtrail {

namespace {

QString coloured(std::string_view text, const QColor &colour)
{
    return "<span style='color: " + colour.name() + "'>" + escaped(text) + "</span>";
}

QString dim(std::string_view text)
{
    return coloured(text, theme().dimText);
}

QString describeCommit(const Commit &commit, const ModelHistory &history)
{
    const std::string address = commitAddress(history.settings->commitUrl, commit.name);
    QString html = "<b>" + escaped(shortName(commit.name)) + "</b>";
    if (!address.empty())
        html = "<a href=\"" + escaped(address) + "\">" + html + "</a>";
    if (!commit.tags.empty())
        html += " &nbsp;" + coloured(joined(commit.tags, ", "), theme().accent);
    if (!commit.subject.empty())
        html += "<br>" + escaped(elided(commit.subject, 160));
    std::vector<std::string> facts;
    if (!commit.author.empty())
        facts.push_back(commit.author);
    if (commit.bestTime())
        facts.push_back((commit.time ? "" : "run on ") + isoDate(*commit.bestTime()));
    if (commit.pullRequest)
        facts.push_back(fmt::format("PR {}", *commit.pullRequest));
    if (!commit.onMain())
        facts.emplace_back("off the main line");
    if (!facts.empty())
        html += "<br>" + dim(joined(facts, " · "));
    for (const Event &event : history.events) {
        if (event.commit == commit.id)
            html +=
                "<br>"
                + coloured(fmt::format("{} {} → {}", event.tag, elided(shortName(event.before), 60),
                                       elided(shortName(event.after), 60)),
                           theme().overlays.back());
    }
    return "<p>" + html + "</p>";
}

QString describeFinding(const Finding &finding, const Timeline &timeline)
{
    if (finding.type == FindingType::Golden)
        return "<br>"
               + dim(fmt::format("breaks its golden of {}",
                                 formatValue(finding.before, finding.unit)));
    std::string text = fmt::format("{} {}", formatType(finding),
                                   formatTransition(finding.before, finding.after, finding.unit));
    if (finding.type == FindingType::Drift)
        text += " since " + shortName(timeline.at(finding.previousCommit).name);
    if (finding.recoveredAt)
        text += "; back at " + shortName(timeline.at(*finding.recoveredAt).name);
    return "<br>"
           + coloured(fmt::format("{} {}",
                                  formatChange(finding.before, finding.after, finding.unit),
                                  nameOf(finding.direction)),
                      colourOf(finding.direction))
           + "<br>" + dim(text);
}

/// Describes a series at a commit: its name, its value, and its change from the previous value.
QString describeValue(const SeriesHistory &history, const Commit &commit, const Timeline &timeline)
{
    const std::string name = history.overlayLabel.empty()
                                 ? history.series.key.metric
                                 : history.overlayLabel + " " + history.series.key.metric;
    QString html =
        dim(name) + " &nbsp;<b>" + escaped(readoutAt(history, commit.id, timeline)) + "</b>";
    const Point *point = pointAt(history, commit.id, timeline);
    const Point *previous = lastValueBefore(history, timeline.countBefore(commit), timeline);
    if (point && point->ok() && previous
        && std::ranges::count(history.findings, commit.id, &Finding::commit) == 0)
        html += " &nbsp;"
                + dim(previous->value == point->value
                          ? "unchanged"
                          : formatChange(previous->value, point->value, history.series.unit));
    return html;
}

QString describeNoise(const SeriesHistory &history, const Point &point, const Timeline &timeline)
{
    const Point *onMain =
        lastValueBefore(history, timeline.indexOf(point.commit).value() + 1, timeline);
    if (!onMain || onMain->commit != point.commit)
        return {};
    const auto index = static_cast<std::size_t>(onMain - history.trend.data());
    const auto level = std::ranges::lower_bound(history.levels, index, {}, &Level::last);
    if (level == history.levels.end() || !level->band)
        return {};
    return "<br>"
           + dim(fmt::format("{} ±{:.1f}%",
                             level->isOutOfRange(index, point.value) ? "outside the noise band of"
                                                                     : "noise band",
                             100 * *level->band));
}

QString describeTags(const Tags &tags)
{
    QString html;
    for (const auto &[key, value] : tags) {
        if (key == tags::skippedChecks)
            html += "<br>" + coloured("VALIDATION SKIPPED: " + value, theme().regression);
        else
            html += "<br>" + dim(key) + " "
                    + (key == tags::flag ? coloured(value, theme().regression)
                                         : escaped(elided(value, 240)));
    }
    return html;
}

QString describeSamples(const SeriesHistory &history, const Point &point,
                        const Provenance *provenance)
{
    if (point.sampleCount < 2)
        return {};
    QString html = "<br>"
                   + dim(fmt::format("median of {}: {}", point.sampleCount,
                                     point.minimum == point.maximum
                                         ? "all equal"
                                         : formatValue(point.minimum, history.series.unit) + " to "
                                               + formatValue(point.maximum, history.series.unit)));
    if (provenance && point.minimum != point.maximum)
        html += QString("<br><img src='samples:%1'>").arg(static_cast<qint64>(history.series.id));
    return html;
}

} // namespace

QString commitSummary(CommitId commit, const ModelHistory &history)
{
    const Timeline &timeline = history.catalog->timeline;
    QString html = describeCommit(timeline.at(commit), history);
    for (const SeriesHistory &series : history.series)
        html += "<div style='white-space: pre'>"
                + describeValue(series, timeline.at(commit), timeline) + "</div>";
    return html;
}

QString commitDetails(CommitId commit, const ModelHistory &history, const Provenance *provenance)
{
    const Timeline &timeline = history.catalog->timeline;
    QString html = describeCommit(timeline.at(commit), history);
    QString origins;
    for (const SeriesHistory &series : history.series) {
        html += "<p>" + describeValue(series, timeline.at(commit), timeline);
        for (const Finding &finding : series.findings) {
            if (finding.commit != commit)
                continue;
            html += describeFinding(finding, timeline);
            if (finding.ruling && finding.type != FindingType::Golden)
                html += "<br>" + escaped(describe(history.agenda->decisions[*finding.ruling]));
        }
        if (const Point *point = pointAt(series, commit, timeline);
            point && point->ok() && series.overlayLabel.empty())
            html += describeNoise(series, *point, timeline)
                    + describeSamples(series, *point, provenance);
        html += "</p>";
        if (provenance && series.overlayLabel.empty()
            && provenance->resultTags.contains(series.series.id)
            && !provenance->resultTags.at(series.series.id).empty())
            origins += "<p><b>" + escaped("Tags of " + series.series.key.metric) + "</b>"
                       + describeTags(provenance->resultTags.at(series.series.id)) + "</p>";
    }
    for (const RunOfPoint &run :
         provenance
             ? std::span(provenance->runs).first(std::min<std::size_t>(provenance->runs.size(), 8))
             : std::span<const RunOfPoint>()) {
        html += "<p><b>" + escaped("Run on " + run.machine) + "</b><br>"
                + escaped(run.origin.name()) + "<br>"
                + dim(run.origin.format + (run.time ? " · " + readableTime(*run.time) : ""))
                + describeTags(run.tags) + "</p>";
    }
    return html + origins;
}

} // namespace benchtrail
