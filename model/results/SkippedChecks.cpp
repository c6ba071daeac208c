#include "model/results/SkippedChecks.h"

#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace benchtrail {

std::string joinedChecks(std::string_view some, std::string_view others)
{
    std::set<std::string> names;
    for (const std::string_view list : {some, others}) {
        for (const std::string_view name : split(list, ',')) {
            if (!trimmed(name).empty())
                names.emplace(trimmed(name));
        }
    }
    return joined({names.begin(), names.end()}, ", ");
}

std::string skippedChecksOf(const Tags &runTags)
{
    const auto found = runTags.find(tags::skippedChecks);
    return found == runTags.end() ? "" : found->second;
}

bool wasSkipped(std::string_view check, const Tags &runTags)
{
    const std::string list = skippedChecksOf(runTags);
    return std::ranges::count(split(list, ','), check, trimmed) > 0;
}

std::string skippedChecksNotice(std::string_view list)
{
    return fmt::format("VALIDATION SKIPPED: some of these results were not checked for: {}.", list);
}

} // namespace benchtrail
