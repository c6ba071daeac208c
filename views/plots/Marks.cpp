#include "views/plots/Marks.h"

#include "model/base/Text.h"
#include "model/results/Commit.h"
#include "model/results/Numbers.h"
#include "model/results/Point.h"
#include "model/results/Timeline.h"
#include "model/triage/Finding.h"
#include "model/triage/Levels.h"
#include "views/shell/Selection.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QFont>
#include <QLineF>
#include <QList>
#include <QPainter>
#include <QPen>
#include <QPolygonF>
#include <QSize>

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace benchtrail {

namespace {

constexpr std::size_t mostLabels = 14;

QPolygonF triangle(QPointF centre, bool pointsUp)
{
    const double flip = pointsUp ? 1 : -1;
    return QList{centre + QPointF(0, -6 * flip), centre + QPointF(5.5, 4 * flip),
                 centre + QPointF(-5.5, 4 * flip)};
}

QPolygonF diamond(QPointF centre)
{
    return QList{centre + QPointF(0, -5), centre + QPointF(5, 0), centre + QPointF(0, 5),
                 centre + QPointF(-5, 0)};
}

} // namespace

double limitOf(const GoldenStep &golden, const Series &series)
{
    return golden.value.value()
           * (1 + (series.better == Better::Higher ? -1 : 1) * golden.tolerance);
}

Span spanOfGolden(const SeriesHistory &history, std::size_t step, const CommitAxis &axis)
{
    const auto startOf = [&](std::size_t i) {
        const std::size_t count = i < history.goldens.size()
                                      ? axis.timeline().countUpTo(history.goldens[i].position - 1)
                                      : axis.count();
        return axis.keyAt(static_cast<double>(count) - 0.5);
    };
    return {startOf(step), startOf(step + 1)};
}

Marks::Marks(QPainter &painter, const PlotFrame &frame, const Scene &scene,
             std::span<const Trace> traces)
    : m_painter(painter), m_frame(frame), m_area(frame.area), m_scene(scene), m_traces(traces),
      m_own(traces.front())
{
}

void Marks::shade(double fromKey, double toKey, const QColor &colour)
{
    const double right = m_frame.x(toKey);
    m_painter.fillRect(QRectF(QPointF(std::min(m_frame.x(fromKey), right - 3), m_area.top()),
                              QPointF(right, m_area.bottom()))
                           .intersected(m_area)
                           .toAlignedRect(),
                       colour);
}

void Marks::label(const QString &text, const QColor &colour,
                  std::initializer_list<std::pair<QPointF, Qt::Alignment>> places)
{
    for (const auto &[anchor, side] : places) {
        QRectF box(QPointF(), m_painter.fontMetrics().size(0, text) + QSize(8, 2));
        box.moveCenter(anchor + QPointF(box.width() / (side.testFlag(Qt::AlignLeft) ? -2 : 2), 0));
        box.moveTop(std::clamp(box.top(), m_area.top(),
                               std::max(m_area.top(), m_area.bottom() - box.height())));
        if (box.left() < m_area.left() || box.right() > m_area.right() + 1
            || std::ranges::any_of(m_labels,
                                   [&](const QRectF &other) { return other.intersects(box); }))
            continue;
        m_labels.push_back(box);
        m_painter.fillRect(box.toRect(), translucent(theme().panel, 215));
        m_painter.setPen(colour);
        m_painter.drawText(box, Qt::AlignCenter, text);
        return;
    }
}

void Marks::paintBehindLines()
{
    const CommitAxis &axis = m_scene.axis;
    if (const std::size_t onMain = m_scene.timeline().mainLine().size(); axis.count() > onMain)
        shade(axis.keyAt(static_cast<double>(onMain) - 0.5), m_frame.keys.high,
              translucent(theme().dimText, 22));
    if (m_own.divisor == 0)
        return;
    for (const Finding &finding : m_own.history->findings) {
        if (finding.type != FindingType::Golden)
            shade(axis.keyOf(finding.previousCommit), axis.keyOf(finding.commit),
                  translucent(colourOf(finding.direction),
                              finding.type == FindingType::Drift ? 16 : 40));
    }
    paintLevels();
}

void Marks::paintLevels()
{
    const SeriesHistory &history = *m_own.history;
    const auto clampedY = [this](double value) {
        return std::clamp(m_frame.y(m_own.shown(value)), m_area.top(), m_area.bottom());
    };
    for (const Level &level : history.levels) {
        const Span keys{m_scene.axis.keyOf(history.trend[level.first].commit),
                        m_scene.axis.keyOf(history.trend[level.last].commit)};
        const Span seen{std::max(keys.low, m_frame.keys.low),
                        std::min(keys.high, m_frame.keys.high)};
        if (!level.band || seen.size() <= 0)
            continue;
        const double left = m_frame.x(seen.low);
        const double right = m_frame.x(seen.high);
        const double first =
            std::lerp(level.startValue, level.endValue, (seen.low - keys.low) / keys.size());
        const double last =
            std::lerp(level.startValue, level.endValue, (seen.high - keys.low) / keys.size());
        const double widen = 1 + *level.band;
        // Antialiasing is slow, and only a clearly sloping band needs it.
        m_painter.setRenderHint(QPainter::Antialiasing,
                                std::abs(clampedY(first) - clampedY(last)) > 8);
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(translucent(theme().accent, 30));
        m_painter.drawPolygon(QPolygonF({{left, clampedY(first * widen)},
                                         {right, clampedY(last * widen)},
                                         {right, clampedY(last / widen)},
                                         {left, clampedY(first / widen)}}));
        m_painter.setPen(QPen(translucent(theme().text, 120), 0));
        if (m_frame.values.holds(m_own.shown(first)) && m_frame.values.holds(m_own.shown(last)))
            m_painter.drawLine(QLineF(left, clampedY(first), right, clampedY(last)));
    }
}

void Marks::paintOverLines(const std::string &title, bool isTopPlot)
{
    paintTitle(title);
    m_painter.setFont(smallFont());
    if (std::ranges::all_of(m_traces, [](const Trace &trace) { return trace.divisor == 0; })) {
        m_painter.setPen(theme().dimText);
        m_painter.drawText(m_area, Qt::AlignCenter,
                           "No percentages: the series is 0 or has no value at the chosen commit.");
        return;
    }
    for (const Trace &trace : m_traces)
        paintOddPoints(trace);
    if (m_own.divisor != 0) {
        const std::optional<QPointF> goldenLabel = paintGoldens();
        m_painter.setFont(smallFont(QFont::DemiBold));
        paintOverlaidCommit();
        paintFindings();
        m_painter.setFont(smallFont());
        if (goldenLabel)
            label("golden limit", theme().dimText, {{*goldenLabel, Qt::AlignRight}});
    }
    paintMilestones(isTopPlot);
}

void Marks::paintTitle(const std::string &title)
{
    // The right end of the title row is kept free for the value at the cursor.
    QRectF row(m_area.left(), m_area.top() - plotTitleHeight, m_area.width() - 90, plotTitleHeight);
    const auto write = [&](const QString &text, const QColor &colour) {
        const QString fitted = m_painter.fontMetrics().elidedText(text, Qt::ElideMiddle,
                                                                  static_cast<int>(row.width()));
        m_painter.setPen(colour);
        m_painter.drawText(row, Qt::AlignVCenter, fitted);
        row.setLeft(std::min(row.right(),
                             row.left() + m_painter.fontMetrics().horizontalAdvance(fitted) + 14));
    };
    m_painter.setFont(smallFont(QFont::DemiBold));
    write(qs(printable(title)), theme().text);
    m_painter.setFont(smallFont());
    for (const Trace &trace : m_traces) {
        const std::string &name = trace.history->overlayLabel;
        const bool hasOwnReference = trace.reference && m_own.reference
                                     && trace.reference->commit != m_own.reference->commit;
        const std::string reference =
            hasOwnReference
                ? " (at " + shortName(m_scene.timeline().at(trace.reference->commit).name) + ")"
                : "";
        if (m_traces.size() > 1 || !name.empty())
            write("━ " + qs((name.empty() ? trace.history->series.key.machine : name) + reference),
                  trace.colour);
    }
}

std::optional<QPointF> Marks::paintGoldens()
{
    const SeriesHistory &history = *m_own.history;
    std::optional<QPointF> lastEnd;
    std::optional<QPointF> named;
    for (std::size_t step = 0; step < history.goldens.size(); ++step) {
        const Span keys = spanOfGolden(history, step, m_scene.axis);
        const double left = std::max(m_frame.x(keys.low), m_area.left());
        const double right = std::min(m_frame.x(keys.high), m_area.right());
        const std::optional<QPointF> previous = std::exchange(lastEnd, std::nullopt);
        if (!history.goldens[step].value || left >= right)
            continue;
        const double limit = m_own.shown(limitOf(history.goldens[step], history.series));
        const double y = std::round(std::clamp(m_frame.y(limit), m_area.top(), m_area.bottom()));
        m_painter.setRenderHint(QPainter::Antialiasing, false);
        m_painter.setPen(QPen(theme().dimText, 0, Qt::DashLine));
        if (previous)
            m_painter.drawLine(*previous, {left, y});
        lastEnd = {right, y};
        if (!m_frame.values.holds(limit))
            continue;
        m_painter.drawLine(QLineF(left, y, right, y));
        if (!named && right - left > 110)
            named = {left + 4, y - 9};
    }
    return named;
}

void Marks::paintMilestones(bool isNamed)
{
    double lastX = -HUGE_VAL;
    const auto mark = [&](CommitId commit, const std::string &name, const QColor &colour) {
        const double key = m_scene.axis.keyOf(commit);
        const double x = std::round(m_frame.x(key));
        if (!m_frame.keys.holds(key) || std::abs(x - lastX) < 12)
            return;
        lastX = x;
        m_painter.setRenderHint(QPainter::Antialiasing, false);
        m_painter.setPen(QPen(translucent(colour, 150), 0, Qt::DotLine));
        m_painter.drawLine(QLineF(x, m_area.top(), x, m_area.bottom()));
        if (isNamed)
            label(qs(printable(name)), colour,
                  {{{x + 1, m_area.top()}, Qt::AlignRight}, {{x, m_area.top()}, Qt::AlignLeft}});
    };
    for (const Event &event : m_scene.history->events)
        mark(event.commit, fmt::format("{} → {}", event.tag, elided(shortName(event.after), 16)),
             theme().overlays.back());
    for (const std::size_t index : m_scene.tagged) {
        const Commit &commit = m_scene.timeline().commits()[index];
        mark(commit.id, elided(commit.tags.front(), 24), theme().dimText);
    }
}

void Marks::paintOddPoints(const Trace &trace)
{
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setBrush(Qt::NoBrush);
    m_painter.setPen(QPen(theme().dimText, 1));
    const std::span<const QPointF> outliers = pointsWithin(trace.outliers, m_frame.keys);
    // Rings around hundreds of outliers would hide the line, so they are drawn only when few.
    for (const QPointF &point : static_cast<double>(outliers.size()) < m_area.width() / 15
                                    ? outliers
                                    : std::span<const QPointF>())
        m_painter.drawEllipse(m_frame.at(point), 4, 4);
    m_painter.setPen(QPen(trace.colour, 1.2));
    for (const QPointF &point : pointsWithin(trace.offMain, m_frame.keys))
        m_painter.drawPolygon(diamond(m_frame.at(point)));

    for (const bool hasFailed : {false, true}) {
        m_painter.setPen(QPen(!hasFailed         ? theme().dimText
                              : &trace == &m_own ? theme().regression
                                                 : trace.colour,
                              1.4));
        double lastX = -HUGE_VAL;
        for (const double key : hasFailed ? trace.failures : trace.skips) {
            const QPointF centre(m_frame.x(key), m_area.bottom() - 6);
            if (!m_frame.keys.holds(key) || centre.x() - lastX < 4)
                continue;
            lastX = centre.x();
            const double rise = hasFailed ? 3 : 0;
            m_painter.drawLine(centre + QPointF(-3, -rise), centre + QPointF(3, rise));
            m_painter.drawLine(centre + QPointF(-3, rise), centre + QPointF(3, -rise));
        }
    }
}

void Marks::paintFindings()
{
    std::vector<const Finding *> findings;
    for (const Finding &finding : m_own.history->findings) {
        const bool isAtStep = finding.type == FindingType::Golden && !findings.empty()
                              && findings.back()->commit == finding.commit;
        if (!isAtStep && m_frame.keys.holds(m_scene.axis.keyOf(finding.commit)))
            findings.push_back(&finding);
    }
    std::ranges::stable_sort(findings, {}, [](const Finding *finding) {
        return std::pair(!finding->isOpenRegression(), -magnitude(finding->before, finding->after));
    });
    findings.resize(std::min(findings.size(), static_cast<std::size_t>(m_area.width() / 8)));
    m_painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t i = 0; i < findings.size(); ++i) {
        const Finding &finding = *findings[i];
        const QPointF tip(
            m_frame.x(m_scene.axis.keyOf(finding.commit)),
            std::clamp(m_frame.y(m_own.shown(finding.after)), m_area.top(), m_area.bottom()));
        const bool rises = finding.after > finding.before;
        const QColor colour = colourOf(finding.direction);
        m_painter.setPen(QPen(finding.provisional ? colour : theme().panel, 1));
        m_painter.setBrush(finding.provisional ? theme().panel : colour);
        m_painter.drawPolygon(triangle(tip, rises));
        if (i >= mostLabels)
            continue;
        const char *kind = finding.type == FindingType::Drift    ? " drift"
                           : finding.type == FindingType::Golden ? " on golden"
                           : finding.provisional                 ? "?"
                                                                 : "";
        // The label prefers the left of the step, where there are no points at the new level.
        std::string text = formatChange(finding.before, finding.after, finding.unit) + kind;
        if (finding.ruling) {
            const Decision &decision = m_scene.history->agenda->decisions[*finding.ruling];
            text += fmt::format(
                " · {}{}", nameOf(decision.action),
                decision.note.empty() ? "" : ": " + printable(elided(decision.note, 36)));
        }
        label(qs(text), finding.isClosed ? theme().dimText : colour,
              {{tip + QPointF(-9, rises ? -8 : 8), Qt::AlignLeft},
               {tip + QPointF(9, rises ? -16 : 16), Qt::AlignRight}});
    }
}

void Marks::paintOverlaidCommit()
{
    const Timeline &timeline = m_scene.timeline();
    const Point *point = m_scene.options.overlaidCommit
                             ? pointAt(*m_own.history, *m_scene.options.overlaidCommit, timeline)
                             : nullptr;
    if (!point || !point->ok())
        return;
    const Commit &commit = timeline.at(point->commit);
    const std::size_t before = timeline.countBefore(commit);
    const double key = m_scene.axis.keyAt(static_cast<double>(before) - 0.5);
    const QPointF start = m_frame.at(
        {std::clamp(key, m_frame.keys.low, m_frame.keys.high), m_own.shown(point->value)});
    const QColor colour = theme().overlays.front();
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(QPen(colour, 1, Qt::DashLine));
    m_painter.drawLine(start, {m_area.right(), start.y()});
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(colour);
    if (m_frame.keys.holds(key))
        m_painter.drawPolygon(diamond(start));
    const Point *base = lastValueBefore(*m_own.history, before, timeline);
    const std::string name = commit.pullRequest ? fmt::format("PR {}", *commit.pullRequest)
                                                : elided(shortName(commit.name), 14);
    label(qs(base
                 ? name + "  " + formatChange(base->value, point->value, m_own.history->series.unit)
                 : name),
          colour,
          {{start - QPointF(8, 0), Qt::AlignLeft}, {start + QPointF(8, -10), Qt::AlignRight}});
}

void Marks::paintCursor()
{
    const Timeline &timeline = m_scene.timeline();
    if (const std::optional<CommitRange> &range = m_scene.range;
        range && timeline.indexOf(range->previous) && timeline.indexOf(range->commit))
        shade(m_scene.axis.keyOf(range->previous), m_scene.axis.keyOf(range->commit),
              translucent(theme().text, 26));
    if (!m_scene.cursor || !timeline.indexOf(*m_scene.cursor))
        return;
    m_painter.setFont(smallFont());
    m_painter.setPen(theme().text);
    const Point *own = pointAt(*m_own.history, *m_scene.cursor, timeline);
    const bool isPercent =
        m_scene.options.scale == ValueScale::Percent && own && own->ok() && m_own.divisor != 0;
    m_painter.drawText(
        QRectF(m_area.left(), m_area.top() - plotTitleHeight, m_area.width(), plotTitleHeight),
        Qt::AlignVCenter | Qt::AlignRight,
        qs(isPercent ? fmt::format("{:.1f}%", m_own.shown(own->value))
                     : readoutAt(*m_own.history, *m_scene.cursor, timeline)));
    const double key = m_scene.axis.keyOf(*m_scene.cursor);
    if (!m_frame.keys.holds(key))
        return;
    const double x = std::round(m_frame.x(key));
    m_painter.setPen(QPen(translucent(theme().text, 130), 1));
    m_painter.drawLine(QLineF(x, m_area.top(), x, m_area.bottom()));
    m_painter.setBrush(theme().panel);
    for (const Trace &trace : m_traces) {
        const Point *point = pointAt(*trace.history, *m_scene.cursor, timeline);
        if (!point || !point->ok() || !m_frame.values.holds(trace.shown(point->value)))
            continue;
        m_painter.setPen(QPen(&trace == &m_own ? theme().text : trace.colour, 1.5));
        m_painter.drawEllipse(QPointF(x, m_frame.y(trace.shown(point->value))), 3, 3);
    }
}

} // namespace benchtrail
