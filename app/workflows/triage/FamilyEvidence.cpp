#include "app/workflows/triage/FamilyEvidence.h"

#include "model/base/Text.h"
#include "model/store/PointReader.h"
#include "model/triage/FamilyPart.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace benchtrail {

std::optional<Evidence> evidenceInFamily(Store &store, const Catalog &catalog, const Agenda &agenda,
                                         const Incident &incident)
{
    const Finding &worst = agenda.findings[incident.findings.front()];
    const Family family = std::ranges::find(catalog.series, worst.series, &Series::id)->family();
    if (family.parameters.empty() || incident.findings.size() < 2)
        return std::nullopt;
    std::set<std::string_view> moved;
    for (const std::size_t index : incident.findings)
        moved.insert(agenda.findings[index].key.benchmark);

    const PointReader points(store, catalog.timeline);
    // A series that was not measured on both sides counts as neither affected nor unaffected.
    const auto hasValueAt = [&](const Series &series, CommitId commit) {
        const std::size_t index = catalog.timeline.indexOf(commit).value();
        return !points.trendOf(series.id, index, index + 1).values.empty();
    };
    const std::string_view start = std::string_view(family.name).substr(0, family.name.find('/'));
    std::vector<Family> hit;
    std::vector<Family> spared;
    for (const Series &series : catalog.series) {
        if (series.key.metric != worst.key.metric || series.key.machine != worst.key.machine
            || !contains(series.key.benchmark, start))
            continue;
        Family member = series.family();
        if (member.name != family.name)
            continue;
        if (moved.contains(series.key.benchmark))
            hit.push_back(std::move(member));
        else if (!series.isMuted && hasValueAt(series, worst.previousCommit)
                 && hasValueAt(series, worst.commit))
            spared.push_back(std::move(member));
    }
    const std::string part = partOfFamily(hit, spared);
    if (part.empty())
        return std::nullopt;
    return Evidence{EvidenceKind::PartOfFamily,
                    fmt::format("In {} it shows at {} only, in {} of {}.", elided(family.name, 70),
                                elided(part, 160), hit.size(),
                                counted(hit.size() + spared.size(), "benchmark"))};
}

} // namespace benchtrail
