#pragma once

#include "app/cli/Command.h"
#include "app/workflows/collect/Collect.h"
#include "model/report/CollectionReport.h"

namespace benchtrail {

/// The flags that collect, ab and bisect share.
class CollectFlags
{
public:
    void addTo(Usage &usage);
    /// Adds the flags of addTo(), and those that only ab and bisect have.
    void addWithRangeTo(Usage &usage);

    /// These two throw InputError if the value of a flag is malformed.
    CollectRequest requestFor(Suite suite) const;
    RangeRequest rangeRequest(const Project &project) const;

    /// Calls `work`, prints its result as text or JSON, and returns it. Its warnings are printed
    /// even if it throws.
    template <typename Work>
    auto report(Console &console, const Work &work) const
    {
        Warnings warnings;
        try {
            auto result = work(warnings);
            console.warn(warnings.messages());
            if (m_isJson)
                writeJson(console.out(), result, warnings.messages());
            else
                console.out() << reportText(result, console.colour());
            return result;
        } catch (const Error &) {
            console.warn(warnings.messages());
            throw;
        }
    }

private:
    CollectOptions m_options;
    std::string m_gpu;
    Words m_targets;
    std::string m_launcher;
    std::string m_timeLimit;
    std::optional<int> m_retries;
    std::string m_suite;
    std::string m_metric = "*";
    std::string m_time;
    std::string m_threshold;
    bool m_isJson = false;
};

} // namespace benchtrail
