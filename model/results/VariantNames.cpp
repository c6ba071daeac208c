#include "model/results/VariantNames.h"

namespace benchtrail {

void VariantNames::note(const SeriesKey &key, const Variant &variant)
{
    if (variant.kind == VariantKind::IreeSuite && variant.name == ireeSuites::torchModels)
        m_ofTorchModels.insert(key);
    if (variant.kind != VariantKind::Suite)
        return;
    if (std::string bare = withoutSuitePrefix(key.benchmark, variant); bare != key.benchmark)
        m_prefixed[{variant.name, key.machine, std::move(bare)}] = key.benchmark;
}

void VariantNames::noteSeveralEnvironments(const std::string &machine)
{
    m_machinesWithEnvironments.insert(machine);
}

std::string VariantNames::benchmarkOf(const SeriesKey &key, const Variant &variant) const
{
    switch (variant.kind) {
    case VariantKind::None:
        break;
    case VariantKind::Environment:
        if (m_machinesWithEnvironments.contains(key.machine))
            return key.benchmark + "/env=" + variant.name;
        break;
    case VariantKind::Suite:
        if (const auto prefixed = m_prefixed.find({variant.name, key.machine, key.benchmark});
            prefixed != m_prefixed.end())
            return prefixed->second;
        break;
    case VariantKind::IreeSuite:
        if (variant.name != ireeSuites::torchModels && m_ofTorchModels.contains(key))
            return variant.name + "/" + key.benchmark;
        break;
    }
    return key.benchmark;
}

std::string withoutSuitePrefix(const std::string &benchmark, const Variant &variant)
{
    if (variant.kind != VariantKind::Suite)
        return benchmark;
    // The suite need not be at the start, since --benchmark can put another prefix before it.
    const std::size_t start = ("/" + benchmark).find("/" + variant.name + "/");
    return start == std::string::npos
               ? benchmark
               : std::string(benchmark).erase(start, variant.name.size() + 1);
}

} // namespace benchtrail
