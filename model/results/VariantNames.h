#pragma once

#include "model/results/Series.h"

#include <map>
#include <set>
#include <tuple>

namespace benchtrail {

/// Gives distinct names to the results of different variants. A name changes only if it would
/// collide, so a project with one environment or suite keeps the names from its files.
class VariantNames
{
public:
    /// Call this for every series before the first call of benchmarkOf().
    void note(const SeriesKey &key, const Variant &variant);
    /// Records that the machine ran several environments at one commit. Environments that only
    /// follow one another stay one history.
    void noteSeveralEnvironments(const std::string &machine);

    std::string benchmarkOf(const SeriesKey &key, const Variant &variant) const;

private:
    std::set<std::string> m_machinesWithEnvironments;
    std::set<SeriesKey> m_ofTorchModels;
    /// The prefixed names, by suite, machine and the name without the suite's prefix.
    std::map<std::tuple<std::string, std::string, std::string>, std::string> m_prefixed;
};

/// Returns the name that a data.js benchmark has when its suite is the only one in the file.
std::string withoutSuitePrefix(const std::string &benchmark, const Variant &variant);

} // namespace benchtrail
