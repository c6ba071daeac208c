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
    /// Adds those of ab and bisect, too.
    void addWithRangeTo(Usage &usage);

    /// Both throw InputError for a malformed value.
    CollectRequest requestFor(Suite suite) const;
    RangeRequest rangeRequest(const Project &project) const;

    /// Prints what the work gives, and its warnings even if it fails.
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
