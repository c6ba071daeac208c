#pragma once

#include "model/answers/ModelHistory.h"
#include "model/results/Commit.h"
#include "model/results/Timeline.h"
#include "views/plots/CommitAxis.h"
#include "views/shell/Selection.h"

#include <QPointF>
#include <QRectF>

#include <cmath>
#include <memory>
#include <optional>
#include <vector>

namespace benchtrail {

enum class ValueScale { Absolute, Logarithmic, Percent };

struct PlotOptions
{
    AxisKind axis = AxisKind::Commits;
    ValueScale scale = ValueScale::Absolute;
    /// The commit that is 100%; with none, the first that has a value.
    std::optional<CommitId> reference;
    bool showsOffMain = false;
    /// A commit off the main line whose values are drawn from where it left that line.
    std::optional<CommitId> overlaidCommit;
};

/// What all plots of a stack share.
struct Scene
{
    Scene(std::shared_ptr<const ModelHistory> shown, const PlotOptions &chosen)
        : history(std::move(shown)), options(chosen),
          axis(history->catalog->timeline, options.axis, options.showsOffMain)
    {
    }

    const Timeline &timeline() const { return axis.timeline(); }

    std::shared_ptr<const ModelHistory> history;
    PlotOptions options;
    CommitAxis axis;
    /// The releases, as indices of the timeline.
    std::vector<std::size_t> tagged;
    std::optional<CommitId> cursor;
    std::optional<CommitRange> range;
};

/// Where one plot lies, and how its keys and values map to pixels.
struct PlotFrame
{
    QRectF area;
    Span keys;
    Span values;
    bool isLogarithmic = false;

    double x(double key) const
    {
        return area.left() + area.width() * (key - keys.low) / keys.size();
    }

    double y(double value) const
    {
        const double share = isLogarithmic ? std::log(std::max(value, 1e-300) / values.low)
                                                 / std::log(values.high / values.low)
                                           : (value - values.low) / values.size();
        return area.bottom() - area.height() * share;
    }

    QPointF at(QPointF point) const { return {x(point.x()), y(point.y())}; }
};

} // namespace benchtrail
