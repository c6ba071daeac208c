#pragma once

#include <array>
#include <functional>

namespace benchtrail::test {

/// A thread's position in the grid, as a kernel sees it. The prelude in Compiling.cpp declares the
/// same layout.
struct Place
{
    using Extent = std::array<unsigned, 3>;

    Extent thread{};
    Extent block{};
    Extent blockSize{};
    Extent gridSize{};
    void (*barrier)() = nullptr;
};

/// Runs every thread of a grid as a fiber, each as far as its next barrier before the next starts.
/// That is the most lopsided order that a GPU may choose, so a missing barrier shows.
void runGrid(Place &place, const std::function<void()> &kernel);

} // namespace benchtrail::test
