#include "model/results/SpellingHint.h"

#include "model/base/Spelling.h"
#include "model/base/Text.h"

#include <set>
#include <vector>

namespace benchtrail {

namespace {

std::string hintFor(std::string_view glob, std::span<const Series> series,
                    std::string SeriesKey::*part)
{
    std::set<std::string> names;
    for (const Series &one : series) {
        if (matchesGlob(glob, one.key.*part))
            return {};
        names.insert(one.key.*part);
    }
    return didYouMean(glob, std::vector(names.begin(), names.end()));
}

} // namespace

std::string spellingHint(std::span<const Series> series, std::string_view benchmarks,
                         std::string_view machines)
{
    const std::string hint = hintFor(benchmarks, series, &SeriesKey::benchmark);
    return hint.empty() ? hintFor(machines, series, &SeriesKey::machine) : hint;
}

} // namespace benchtrail
