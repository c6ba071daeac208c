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
    /// The commit that counts as 100% on a percent scale. The default is the first with a value.
    std::optional<CommitId> reference;
    bool showsOffMain = false;
    /// A commit off the main line, such as a pull request. Its values are drawn as horizontal lines
    /// from the place where it branched off.
    std::optional<CommitId> overlaidCommit;
};

/// The data, options, axis and cursor that all plots of a stack share.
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
    /// The timeline indices of the commits that have a git tag.
    std::vector<std::size_t> tagged;
    std::optional<CommitId> cursor;
    std::optional<CommitRange> range;
};

/// The pixel area of one plot, and the mapping of its keys and values to pixels.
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

    /// The inverse of x().
    double keyAt(double pixel) const
    {
        return keys.low + keys.size() * (pixel - area.left()) / std::max(area.width(), 1.0);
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
