#pragma once

#include "model/results/Series.h"

#include <map>
#include <set>
#include <tuple>

namespace benchtrail {

/// Names the results of different variants. A name changes only where variants meet, so a project
/// with one environment or suite keeps the names that its files give.
class VariantNames
{
public:
    /// Call it for every series first.
    void note(const SeriesKey &key, const Variant &variant);
    /// The machine ran several environments at one commit. Those that merely follow each other are
    /// one history.
    void noteSeveralEnvironments(const std::string &machine);

    std::string benchmarkOf(const SeriesKey &key, const Variant &variant) const;

private:
    std::set<std::string> m_machinesWithEnvironments;
    std::set<SeriesKey> m_ofTorchModels;
    /// By suite, machine and the name without the suite's prefix.
    std::map<std::tuple<std::string, std::string, std::string>, std::string> m_prefixed;
};

/// The name that a benchmark of a data.js has while its suite is the only one.
std::string withoutSuitePrefix(const std::string &benchmark, const Variant &variant);

} // namespace benchtrail
