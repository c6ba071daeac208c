#pragma once

#include "model/verdicts/Comparison.h"

#include <string>
#include <vector>

namespace benchtrail {

/// The part of the comment that a row belongs in, in the order of the comment.
enum class Section { Moved, Accepted, Missing, WorthRerun, MovedWithTarget, WithinBand, Quiet };

Section sectionOf(const Row &row);

/// A model on one machine, with its rows.
struct ModelLine
{
    std::string benchmark;
    std::string machine;
    std::vector<const Row *> rows;
    /// The row that decides where the line stands.
    const Row *worst = nullptr;

    Section section() const { return sectionOf(*worst); }
};

/// By section, and within one the worst model first, with its machines together.
std::vector<ModelLine> linesOf(const Comparison &comparison);

/// The distinct models of these lines, in their order.
std::vector<std::string> modelsOf(std::span<const ModelLine> lines);

/// The machines whose results are all missing, as when their job died.
std::vector<std::string> silentMachines(std::span<const ModelLine> lines);

} // namespace benchtrail
