#pragma once

#include "model/results/Series.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace benchtrail {

/// What the Sweeps screen shows. An empty field takes its default.
struct SweepQuery
{
    std::string family;
    std::string metric;
    /// The parameter on the horizontal axis.
    std::string key;
    /// The coordinate that the ratios compare: each of its values is divided by its first.
    std::string ratioKey;
    std::string base;
    std::string head;

    bool operator==(const SweepQuery &) const = default;
};

/// The values of one revision.
struct SweepSide
{
    struct Value
    {
        Series series;
        double value = 0;
        CommitId commit{};
    };

    std::string label;
    std::string commit;
    std::vector<Value> values;
};

struct SweepPoint
{
    /// The parameter's value if it is numeric; otherwise the same as `column`.
    double x = 0;
    /// The index of the parameter's value in SweepPanel::columns.
    std::size_t column = 0;
    double value = 0;
    /// The reference curve's value at the same x.
    std::optional<double> reference;
    std::string benchmark;
    CommitId commit{};

    std::optional<double> ratio() const
    {
        return reference > 0 ? std::optional(value / *reference) : std::nullopt;
    }
};

struct Curve
{
    std::string machine;
    std::string commit;
    /// The family's other parameters.
    std::vector<Parameter> parameters;
    /// Names the coordinates in which this curve differs from the others of its panel.
    std::string label;
    /// The other curves' ratios are relative to this one.
    bool isReference = false;
    /// Curves that differ only in their revision share a group number.
    std::size_t group = 0;
    /// 0 for the last revision, 1 for the one before it, and so on.
    std::size_t age = 0;
    /// In the order of x.
    std::vector<SweepPoint> points;
};

/// One metric of one family.
struct SweepPanel
{
    std::string family;
    std::string metric;
    std::string unit;
    Better better = Better::None;
    std::string key;
    /// The parameter's values as they were written, in order.
    std::vector<std::string> columns;
    bool isNumeric = true;
    /// The coordinates (revision, machine or other parameters) in which the curves differ.
    std::vector<std::string> varying;
    /// The coordinate that the ratios compare, and the value of it that the reference curves have.
    Parameter reference;
    std::vector<Curve> curves;
};

/// Returns a panel for each family and metric that has the parameter `key`. Without `ratioKey`,
/// ratios are relative to the first revision if there are several, else to the first machine, else
/// to the first value of another parameter.
std::vector<SweepPanel> sweepOf(std::span<const SweepSide> sides, const std::string &key,
                                const std::string &ratioKey = {});

} // namespace benchtrail
