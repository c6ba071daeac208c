#pragma once

#include "model/Series.h"
#include "model/Units.h"

#include <vector>

namespace benchtrail {

/// The least change that counts. When both are set, a change must exceed both.
struct Thresholds
{
    std::optional<double> relative;
    /// In the base unit of the series.
    std::optional<double> absolute;

    bool isSet() const { return relative || absolute; }
    /// `fallback` is the relative threshold when neither is set.
    bool exceededBy(double before, double after, double fallback) const;
};

/// Settings for the series that match its three globs.
struct Rule
{
    std::string benchmark = "*";
    std::string metric = "*";
    std::string machine = "*";
    std::optional<double> relative;
    std::optional<Quantity> absolute;
    std::optional<Better> better;
    std::optional<Kind> kind;
};

/// For each setting, the last rule that matches and has it wins.
struct Rules
{
    std::vector<Rule> list;

    Thresholds thresholdsFor(const Series &series) const;
    void applyTo(Series &series) const;
    /// Differs whenever the findings could.
    std::string cacheKey() const;
};

} // namespace benchtrail
