#include "views/plots/Trace.h"

#include "model/results/Numbers.h"
#include "model/triage/Levels.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace benchtrail {

namespace {

constexpr double gap = std::numeric_limits<double>::quiet_NaN();
constexpr double pixelsForDots = 2;

auto firstFrom(const std::vector<Point> &points, std::size_t index, const Timeline &timeline)
{
    return std::ranges::lower_bound(points, index, {}, [&](const Point &point) {
        return timeline.indexOf(point.commit).value();
    });
}

const Point *referenceOf(const SeriesHistory &series, const Scene &scene)
{
    const Timeline &timeline = scene.timeline();
    const std::optional<std::size_t> index =
        scene.options.reference ? timeline.indexOf(*scene.options.reference) : std::nullopt;
    const Point *point = index ? pointAt(series, *scene.options.reference, timeline) : nullptr;
    if (index && !(point && point->ok()))
        point = lastValueBefore(series, *index, timeline);
    if (point)
        return point;
    const auto first = std::ranges::find_if(series.points, &Point::ok);
    return first == series.points.end() ? nullptr : &*first;
}

/// Returns the point at which the line crosses a key, or nothing at a gap or beyond its ends.
std::optional<QPointF> crossing(std::span<const QPointF> line, double key, bool isStepped)
{
    const auto after = std::ranges::lower_bound(line, key, {}, &QPointF::x);
    if (after == line.begin() || after == line.end() || std::isnan(after->y() + (after - 1)->y()))
        return std::nullopt;
    const QPointF before = *(after - 1);
    return QPointF(key, isStepped ? before.y()
                                  : std::lerp(before.y(), after->y(),
                                              (key - before.x()) / (after->x() - before.x())));
}

void keepExtremes(std::span<const QPointF> points, Span keys, double pixels,
                  std::vector<QPointF> &kept)
{
    const double width = keys.size() / pixels * pixelsForDots;
    for (std::size_t i = 0; i < points.size();) {
        // The buckets are aligned to keys, not pixels, so that panning does not make the line
        // flicker.
        const double end = (std::floor(points[i].x() / width) + 1) * width;
        const QPointF *low = nullptr;
        const QPointF *high = nullptr;
        const double start = points[i].x();
        do {
            if (std::isnan(points[i].y()))
                continue;
            low = !low || points[i].y() < low->y() ? &points[i] : low;
            high = !high || points[i].y() > high->y() ? &points[i] : high;
        } while (++i < points.size() && points[i].x() < end);
        kept.push_back(low ? *std::min(low, high) : QPointF(start, gap));
        if (low != high)
            kept.push_back(*std::max(low, high));
    }
}

} // namespace

Trace::Trace(const SeriesHistory &series, const Scene &scene, double unitSize, QColor lineColour)
    : history(&series), colour(lineColour),
      reference(scene.options.scale == ValueScale::Percent ? referenceOf(series, scene) : nullptr),
      divisor(scene.options.scale != ValueScale::Percent ? unitSize
              : reference                                ? reference->value / 100
                                                         : 0)
{
    if (divisor == 0)
        return; // percentages of zero are undefined
    const Timeline &timeline = scene.timeline();
    const Coverage &coverage = scene.history->catalog->coverage;
    const auto measured = coverage.find(series.series.key.machine);
    const std::size_t longPause = std::max<std::size_t>(
        10, 10 * timeline.mainLine().size() / std::max<std::size_t>(series.points.size(), 1));
    std::optional<std::size_t> previous;
    for (const Point &point : series.points) {
        const std::size_t index = timeline.indexOf(point.commit).value();
        const double key = scene.axis.keyAt(static_cast<double>(index));
        if (!point.ok())
            (point.status == Status::Failed ? failures : skips).push_back(key);
        if (index >= timeline.mainLine().size()) {
            if (point.ok() && index < scene.axis.count())
                offMain.emplace_back(key, shown(point.value));
            continue;
        }
        // Break the line where the machine ran a commit without giving this series a value, and
        // where the series has an unusually long gap.
        bool isBroken = previous && index - *previous > longPause;
        for (std::size_t passed = previous.value_or(index) + 1;
             !isBroken && passed < index && measured != coverage.end(); ++passed)
            isBroken = measured->second.contains(timeline.commits()[passed].id);
        if (isBroken)
            line.emplace_back((line.back().x() + key) / 2, gap);
        line.emplace_back(key, point.ok() ? shown(point.value) : gap);
        previous = index;
    }
    for (const Level &level : series.levels) {
        for (std::size_t i = level.first; i <= level.last; ++i) {
            if (level.isOutOfRange(i, series.trend[i].value))
                outliers.emplace_back(scene.axis.keyOf(series.trend[i].commit),
                                      shown(series.trend[i].value));
        }
    }
}

std::span<const QPointF> pointsWithin(std::span<const QPointF> points, Span keys)
{
    return {std::ranges::lower_bound(points, keys.low, {}, &QPointF::x),
            std::ranges::upper_bound(points, keys.high, {}, &QPointF::x)};
}

std::optional<Span> valuesWithin(std::span<const QPointF> line, Span keys, bool isStepped)
{
    Span values{HUGE_VAL, -HUGE_VAL};
    const auto include = [&](double value) {
        values.low = value < values.low ? value : values.low;
        values.high = value > values.high ? value : values.high;
    };
    for (const QPointF &point : pointsWithin(line, keys))
        include(point.y());
    for (const double end : {keys.low, keys.high})
        include(crossing(line, end, isStepped).value_or(QPointF(0, gap)).y());
    return values.low <= values.high ? std::optional(values) : std::nullopt;
}

ThinnedLine thinned(std::span<const QPointF> line, Span keys, bool isStepped, double pixels)
{
    const std::span<const QPointF> within = pointsWithin(line, keys);
    ThinnedLine thin{.isDense = static_cast<double>(within.size()) > pixels / pixelsForDots};
    if (const std::optional<QPointF> entry = crossing(line, keys.low, isStepped))
        thin.line.push_back(*entry);
    if (thin.isDense)
        keepExtremes(within, keys, pixels, thin.line);
    else
        thin.line.insert(thin.line.end(), within.begin(), within.end());
    if (const std::optional<QPointF> exit = crossing(line, keys.high, isStepped))
        thin.line.push_back(*exit);

    const bool showsAll = static_cast<double>(within.size()) < pixels / (isStepped ? 8 : 4);
    const auto isGap = [&](std::size_t i) {
        return i >= thin.line.size() || std::isnan(thin.line[i].y());
    };
    for (std::size_t i = 0; i < thin.line.size(); ++i) {
        const bool isCut = thin.line[i].x() == keys.low || thin.line[i].x() == keys.high;
        if (!isGap(i) && !isCut && (showsAll || (isGap(i - 1) && isGap(i + 1))))
            thin.dots.push_back(thin.line[i]);
    }
    return thin;
}

const Point *pointAt(const SeriesHistory &history, CommitId commit, const Timeline &timeline)
{
    const auto found =
        firstFrom(history.points, timeline.indexOf(commit).value_or(SIZE_MAX), timeline);
    return found != history.points.end() && found->commit == commit ? &*found : nullptr;
}

const Point *lastValueBefore(const SeriesHistory &history, std::size_t index,
                             const Timeline &timeline)
{
    const auto found = firstFrom(history.trend, index, timeline);
    return found == history.trend.begin() ? nullptr : &*(found - 1);
}

std::string readoutAt(const SeriesHistory &history, CommitId commit, const Timeline &timeline)
{
    const Point *point = pointAt(history, commit, timeline);
    if (!point)
        return "not run";
    return point->ok() ? formatValue(point->value, history.series.unit)
                       : std::string(nameOf(point->status));
}

} // namespace benchtrail
