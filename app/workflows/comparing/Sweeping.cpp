#include "app/workflows/comparing/Sweeping.h"

#include "app/workflows/comparing/Revisions.h"
#include "model/base/Error.h"
#include "model/base/Text.h"
#include "model/report/BaselineText.h"
#include "model/results/SpellingHint.h"
#include "model/store/Commits.h"
#include "model/store/PointReader.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace benchtrail {

namespace {

/// How far back a missing value is looked for. An older value says little about a commit.
constexpr std::size_t commitsLookedBack = 50;

SweepSide sideOf(const Head &head, const std::string &revision,
                 const std::function<bool(const Series &)> &isWanted)
{
    SweepSide side{head.commit.name.starts_with(revision) ? shortName(head.commit.name) : revision,
                   head.commit.name};
    for (const auto &[key, measurement] : head.snapshot) {
        if (measurement.samples.status == Status::Ok && isWanted(measurement.series))
            side.values.push_back(
                {measurement.series, measurement.samples.point().value, head.commit.id});
    }
    return side;
}

[[noreturn]] void failForLackOfParameter(std::span<const SweepSide> sides,
                                         const SweepRequest &request, const Catalog &catalog)
{
    std::set<std::string> keys;
    bool hasValues = false;
    for (const SweepSide &side : sides) {
        for (const SweepSide::Value &value : side.values) {
            hasValues = true;
            for (const Parameter &parameter : value.series.family().parameters)
                keys.insert(parameter.key);
        }
    }
    if (!hasValues)
        throw InputError(fmt::format(
            "No benchmark that matches {} has a value there.{} `benchtrail series` lists them all.",
            request.glob, spellingHint(catalog.series, request.glob, request.machines)));
    throw InputError(
        fmt::format("No benchmark that matches {} has the parameter {}. They have {}.",
                    request.glob, request.key,
                    keys.empty() ? "none" : elided(joined({keys.begin(), keys.end()}, ", "), 300)));
}

} // namespace

std::vector<SweepPanel> sweepRevisions(const Project &project, const SweepRequest &request,
                                       Warnings &warnings, Progress &progress)
{
    Revisions revisions(project, {}, warnings, progress);
    const auto isWanted = [&](const Series &series) {
        return matchesGlob(request.machines, series.key.machine)
               && (matchesGlob(request.glob, series.key.benchmark)
                   || matchesGlob(request.glob, series.family().name));
    };
    std::vector<SweepSide> sides;
    for (const std::string &revision : request.revisions) {
        const std::optional<remarks::StandIn> standIn = revisions.standInFor(revision);
        if (standIn)
            warnings.add("revisions that were not measured", standInText(*standIn) + ".");
        SweepSide side =
            sideOf(revisions.headAt(standIn ? standIn->commit : revision), revision, isWanted);
        if (side.values.empty() && request.revisions.size() > 1)
            warnings.add("revisions with no curve",
                         fmt::format("{} has no value that matches, and so no curve.", revision));
        if (std::ranges::count(sides, side.label, &SweepSide::label) == 0)
            sides.push_back(std::move(side));
    }
    std::vector<SweepPanel> panels = sweepOf(sides, request.key, request.ratioKey);
    if (panels.empty())
        failForLackOfParameter(sides, request, revisions.catalog());
    if (!request.ratioKey.empty() && std::ranges::none_of(panels, [&](const SweepPanel &panel) {
            return panel.reference.key == request.ratioKey;
        }))
        throw InputError(
            fmt::format("--ratio {}: the curves do not differ in that key.", request.ratioKey));
    return panels;
}

std::vector<SweepPanel> sweepSeries(const Project &project, const Catalog &catalog,
                                    const std::set<SeriesId> &series, const SweepQuery &query,
                                    Progress &progress)
{
    Store store(project, IfMissing::Fail);
    const auto isWanted = [&](const Series &one) {
        return one.key.metric == query.metric && series.contains(one.id);
    };
    const auto sideUpTo = [&](std::size_t end, const std::string &label) {
        const PointReader points(store, catalog.timeline);
        SweepSide side{label};
        for (const Series &one : catalog.series) {
            const Trend trend =
                isWanted(one) ? points.trendOf(one.id, end - std::min(end, commitsLookedBack), end)
                              : Trend();
            if (!trend.values.empty())
                side.values.push_back({one, trend.values.back(), trend.commits.back()});
        }
        return side;
    };
    const auto sideAt = [&](const std::string &revision) {
        std::optional<Commit> commit = findCommit(store, revision);
        if (!commit || !commit->onMain()) {
            Warnings ignored;
            Revisions revisions(project, {}, ignored, progress);
            const std::optional<remarks::StandIn> standIn = revisions.standInFor(revision);
            commit = revisions.require(standIn ? standIn->commit : revision);
            if (!commit->onMain())
                return sideOf(revisions.headAt(revision), revision, isWanted);
        }
        return sideUpTo(catalog.timeline.countUpTo(*commit->position), shortName(revision));
    };
    std::vector<SweepSide> sides;
    if (!query.base.empty() && query.base != query.head)
        sides.push_back(sideAt(query.base));
    if (!query.head.empty()) {
        sides.push_back(sideAt(query.head));
    } else if (catalog.timeline.mainLine().empty()) {
        sides.push_back(sideAt(catalog.timeline.commits().back().name));
    } else {
        std::size_t end = 0;
        for (const Series &one : catalog.series) {
            if (isWanted(one) && one.latestCommit)
                end = std::max(end, catalog.timeline.indexOf(*one.latestCommit).value() + 1);
        }
        sides.push_back(sideUpTo(end, "latest"));
    }
    return sweepOf(sides, query.key, query.ratioKey);
}

} // namespace benchtrail
