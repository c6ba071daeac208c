#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace benchtrail::hip {

/// An array of floats. Results start as NaN, so that one that is never written fails its check.
struct Buffer
{
    enum class Start { Input, Unwritten, Zero };

    int count = 0;
    Start start = Start::Unwritten;
    /// An index into the plan's GPUs, where 0 is the GPU that the user chose.
    std::size_t gpu = 0;
    bool isOnHost = false;
};

struct Address
{
    std::size_t buffer = 0;
    int offset = 0;
};

using Extent = std::array<int, 3>;
using Argument = std::variant<Address, int, float>;

struct Launch
{
    std::string kernel;
    Extent grid;
    Extent block;
    std::vector<Argument> arguments;
    std::size_t gpu = 0;
};

struct Copy
{
    Address to;
    Address from;
    int count = 0;
    std::size_t gpu = 0;
};

/// Waits for all the plan's GPUs.
struct Barrier
{
};

using Step = std::variant<Launch, Copy, Barrier>;
using Row = std::vector<double>;

/// What a buffer must hold after one iteration.
struct Check
{
    Address output;
    int columns = 0;
    std::function<Row(int row)> reference;
    /// The most rows to compare, for a slow reference. The other rows must still have been written.
    int mostRows = 1 << 30;
};

/// A benchmark as data: what to allocate, what to queue, and what must come out.
struct Plan
{
    std::string source;
    std::vector<Buffer> buffers;
    std::vector<Step> steps;
    std::vector<Check> checks;
    /// For a user's kernel: other steps that must leave the same values in the buffers.
    std::vector<Step> referenceSteps;
    /// The bytes moved and the operations done by one iteration, or 0 if that rate is not reported.
    double bytes = 0;
    double operations = 0;
    std::size_t gpuCount = 1;
    bool isGraph = false;
    /// If true, the host's clock times an iteration until the GPUs are idle, instead of GPU events.
    bool isTimedOnHost = false;

    Address add(const Buffer &buffer)
    {
        buffers.push_back(buffer);
        return {buffers.size() - 1};
    }
    Address input(int count) { return add({count, Buffer::Start::Input}); }
    Address output(int count) { return add({count}); }
};

/// The value of an input buffer at an index. It is a hash in [-0.5, 1), so it is the same on every
/// run and the reference needs no copy of the input.
inline float inputAt(Address input, int index)
{
    unsigned bits = static_cast<unsigned>(input.offset + index) * 0x9E3779B1U
                    + static_cast<unsigned>(input.buffer + 1) * 0x85EBCA6BU;
    bits = (bits ^ (bits >> 15U)) * 0x2C1B3C6DU;
    bits = (bits ^ (bits >> 12U)) * 0x297A2D39U;
    return static_cast<float>(bits >> 20U) * (1.5F / 4096) - 0.5F;
}

} // namespace benchtrail::hip
