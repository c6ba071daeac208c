#pragma once

#include "model/base/Error.h"

#include <cstddef>
#include <string_view>

namespace benchtrail {

class Cancelled : public Error
{
public:
    Cancelled() : Error("Stopped. What was stored is intact; repeat the command to finish.") {}
};

/// The interface through which a long task reports its progress and learns that it was cancelled.
/// This base class shows nothing and never cancels.
class Progress
{
public:
    virtual ~Progress() = default;

    /// Throws Cancelled when the user has asked to stop. A total of 0 means unknown.
    void advance(std::string_view phase, std::size_t done, std::size_t total)
    {
        if (isCancelled())
            throw Cancelled();
        show(phase, done, total);
    }

protected:
    virtual bool isCancelled() { return false; }
    virtual void show(std::string_view /*phase*/, std::size_t /*done*/, std::size_t /*total*/) {}
};

std::string describeProgress(std::string_view phase, std::size_t done, std::size_t total);

} // namespace benchtrail
