#pragma once

#include "model/verdicts/Comparison.h"

#include <string>
#include <vector>

namespace benchtrail {

/// The sections of the PR comment that a row can belong to, in the order in which they appear.
enum class Section { Moved, Accepted, Missing, WorthRerun, MovedWithTarget, WithinBand, Quiet };

Section sectionOf(const Row &row);

/// A model on one machine, with its rows.
struct ModelLine
{
    std::string benchmark;
    std::string machine;
    std::vector<const Row *> rows;
    /// The line's worst row, which decides its section and its rank.
    const Row *worst = nullptr;

    Section section() const { return sectionOf(*worst); }
};

/// Groups the rows into lines, sorted by section. Within a section the worst model is first, and a
/// model's machines stay together.
std::vector<ModelLine> linesOf(const Comparison &comparison);

/// The distinct models of these lines, in their order.
std::vector<std::string> modelsOf(std::span<const ModelLine> lines);

/// Returns the machines whose results are all missing, as happens when their job died.
std::vector<std::string> silentMachines(std::span<const ModelLine> lines);

} // namespace benchtrail
