#include "views/models/CommitDetails.h"

#include "model/Text.h"
#include "model/report/Numbers.h"
#include "views/Theme.h"
#include "views/Widgets.h"

#include <fmt/format.h>

#include <algorithm>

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

QString describeCommit(const Commit &commit)
{
    QString html = "<b>" + escaped(shortName(commit.name)) + "</b>";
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
    return html + "<br>" + dim(joined(facts, " · "));
}

QString describeFinding(const Finding &finding, const Timeline &timeline)
{
    const Commit &previous = timeline.at(finding.previousCommit);
    std::string range = "since " + shortName(previous.name);
    if (finding.type == FindingType::Golden)
        range = "beyond it from here on";
    else if (timeline.order() == Order::Source)
        range = counted(static_cast<std::size_t>(*timeline.at(finding.commit).position
                                                 - *previous.position),
                        "commit")
                + " " + range;
    if (finding.recoveredAt)
        range += "; recovered at " + shortName(timeline.at(*finding.recoveredAt).name);
    return "<br>"
           + coloured(
               fmt::format("{} {}{}", formatChange(finding.before, finding.after, finding.unit),
                           nameOf(finding.direction), finding.provisional ? ", provisional" : ""),
               colourOf(finding))
           + "<br>"
           + dim(fmt::format("{} of {}", nameOf(finding.type),
                             formatTransition(finding.before, finding.after, finding.unit)))
           + "<br>" + dim(range);
}

QString describeSpread(const SeriesHistory &history, const Point &point, std::size_t trendIndex)
{
    QString html;
    if (point.minimum != point.maximum) {
        html += "<br>"
                + dim(fmt::format("median of {}, from {} to {}", point.sampleCount,
                                  formatValue(point.minimum, history.series.unit),
                                  formatValue(point.maximum, history.series.unit)));
    }
    const auto level = std::ranges::find_if(history.levels, [&](const Level &one) {
        return one.first <= trendIndex && trendIndex <= one.last;
    });
    if (level != history.levels.end() && level->band) {
        html += "<br>"
                + dim(fmt::format("{} ±{:.1f}%",
                                  level->isOutOfRange(trendIndex, point.value)
                                      ? "outside the noise band of"
                                      : "noise band",
                                  100 * *level->band));
    }
    return html;
}

QString describeValue(const SeriesHistory &history, CommitId commit, const Timeline &timeline,
                      Detail detail)
{
    QString html = "<b>" + escaped(readoutAt(history, commit)) + "</b>";
    const Point *point = pointAt(history, commit);
    if (!point || !point->ok())
        return html;
    const auto trendIndex = static_cast<std::size_t>(
        std::ranges::find(history.trend, commit, &Point::commit) - history.trend.begin());
    const auto finding = std::ranges::find(history.findings, commit, &Finding::commit);
    if (finding != history.findings.end() && detail == Detail::Full) {
        html += describeFinding(*finding, timeline);
    } else if (trendIndex > 0 && trendIndex < history.trend.size()) {
        const double previous = history.trend[trendIndex - 1].value;
        const bool isStep = finding != history.findings.end() && finding->type == FindingType::Step;
        html += " &nbsp;"
                + coloured(previous == point->value
                               ? "unchanged"
                               : formatChange(previous, point->value, history.series.unit),
                           isStep ? colourOf(*finding) : theme().dimText);
    }
    return detail == Detail::Full ? html + describeSpread(history, *point, trendIndex) : html;
}

} // namespace

const Point *pointAt(const SeriesHistory &history, CommitId commit)
{
    const auto found = std::ranges::find(history.points, commit, &Point::commit);
    return found == history.points.end() ? nullptr : &*found;
}

std::string readoutAt(const SeriesHistory &history, CommitId commit)
{
    const Point *point = pointAt(history, commit);
    if (!point)
        return "not run";
    return point->ok() ? formatValue(point->value, history.series.unit)
                       : std::string(nameOf(point->status));
}

QString commitDetails(const Commit &commit, const ModelHistory &history, const Timeline &timeline,
                      Detail detail)
{
    QString html = "<p>" + describeCommit(commit) + "</p>";
    for (const SeriesHistory &series : history.series) {
        const bool isFull = detail == Detail::Full;
        html += (isFull ? "<p>" : "<div style='white-space: pre'>") + dim(series.series.key.metric)
                + (isFull ? "<br>" : " &nbsp;") + describeValue(series, commit.id, timeline, detail)
                + (isFull ? "</p>" : "</div>");
    }
    return html;
}

} // namespace benchtrail
