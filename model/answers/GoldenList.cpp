#include "model/answers/GoldenList.h"

#include "model/base/Text.h"
#include "model/results/Units.h"

#include <algorithm>

namespace benchtrail {

std::vector<ListedGolden> listGoldens(const Goldens &goldens, const Catalog &catalog,
                                      std::string_view glob)
{
    std::map<const Golden *, const Series *> latest;
    for (const Series &series : catalog.series) {
        for (const Golden *golden :
             series.latestCommit ? goldens.covering(series) : std::vector<const Golden *>()) {
            const Series *&known = latest[golden];
            if (!known
                || catalog.timeline.indexOf(*known->latestCommit)
                       < catalog.timeline.indexOf(*series.latestCommit))
                known = &series;
        }
    }
    std::vector<ListedGolden> list;
    for (const Golden *golden : goldens.all()) {
        const SeriesKey name = goldens.nameOf(*golden);
        if (!matchesGlob(glob, golden->key.benchmark) && !matchesGlob(glob, name.benchmark))
            continue;
        const Series *series = latest[golden];
        const Series unmeasured{.unit = golden->value.unit,
                                .kind = impliedKind(name.metric, golden->value.unit)};
        ListedGolden &listed = list.emplace_back(
            ListedGolden{*golden, name, golden->toleranceFor(series ? *series : unmeasured)});
        if (series) {
            listed.latestValue = series->latestValue;
            listed.latestMachine = series->key.machine;
            listed.latestCommit = catalog.timeline.at(*series->latestCommit).name;
            if (listed.golden.value.unit.empty())
                listed.golden.value.unit = series->unit;
        }
    }
    std::ranges::stable_sort(list, std::less<>(),
                             [](const ListedGolden &listed) { return listed.golden.key; });
    return list;
}

} // namespace benchtrail
