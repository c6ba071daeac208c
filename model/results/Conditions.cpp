#include "model/results/Conditions.h"

#include "model/base/Text.h"

#include <algorithm>
#include <set>

namespace benchtrail {

Tags conditionsAmong(const Tags &ofRun)
{
    // Many spellings are listed, since users of Google Benchmark choose their own context keys.
    static const std::set<std::string> keys = {"librarybuildtype",
                                               "buildtype",
                                               "cpuscalingenabled",
                                               "cpu",
                                               "cpuname",
                                               "cpumodel",
                                               "processor",
                                               "gpu",
                                               "gpuname",
                                               "gpumodel",
                                               "device",
                                               "devicename",
                                               "hdpname",
                                               "toolchain",
                                               "computepartition",
                                               "memorypartition"};
    Tags conditions;
    for (const auto &[tag, value] : ofRun) {
        const std::string key = keyOf(tag);
        if (key == tags::dirty || key == "gitdirty") {
            if (const std::string word = lowerCase(value);
                word == "true" || word == "1" || word == "yes")
                conditions[tags::dirty] = "true";
        } else if (keys.contains(key) && !value.empty() && !parseNumber(value)) { // not an index
            conditions[tag] = value;
        }
    }
    return conditions;
}

bool conditionsDiffer(const Tags &one, const Tags &other)
{
    return one.contains(tags::dirty) != other.contains(tags::dirty)
           || std::ranges::any_of(one, [&](const auto &condition) {
                  const auto found = other.find(condition.first);
                  return found != other.end() && found->second != condition.second;
              });
}

} // namespace benchtrail
