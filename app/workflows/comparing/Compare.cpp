#include "app/workflows/comparing/Compare.h"

#include "app/workflows/comparing/ReleaseSteps.h"
#include "app/workflows/comparing/RerunCommand.h"
#include "app/workflows/comparing/Sides.h"
#include "app/workflows/kernels/BaselineKernels.h"
#include "app/workflows/kernels/KernelAttachments.h"
#include "importers/RunNaming.h"
#include "importers/goldens/GoldenFiles.h"
#include "model/base/Text.h"
#include "model/results/SkippedChecks.h"
#include "model/store/Decisions.h"
#include "model/store/Kernels.h"
#include "model/store/RunWriter.h"
#include "model/store/SnapshotReader.h"
#include "model/store/SourceHistory.h"
#include "model/store/StoredBaselines.h"
#include "model/triage/Triage.h"
#include "model/verdicts/BaselineConditions.h"
#include "model/verdicts/GoldenVerdicts.h"
#include "model/verdicts/KernelVerdicts.h"
#include "model/verdicts/UnmeasuredCommits.h"
#include "model/verdicts/Verdicts.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace benchtrail {
namespace {

class Comparer
{
public:
    Comparer(const Project &project, const CompareRequest &request, Warnings &warnings,
             Progress &progress)
        : m_project(project), m_rules(project.config.rules), m_request(request),
          m_warnings(warnings), m_progress(progress),
          m_sides(project, request.source, warnings, progress),
          m_baseKernels(request.baseKernels, m_rules, warnings)
    {
    }

    Report run()
    {
        const bool isBaseFile = !m_request.base.empty() && m_sides.isFile(m_request.base);
        m_usesHistory = m_sides.hasDatabase()
                        && !(isBaseFile && m_request.against.empty() && m_request.baseFiles.empty()
                             && m_sides.isFile(m_request.head));
        const bool isHeadFile = m_sides.isFile(m_request.head);
        if (!isHeadFile)
            m_headStandIn = m_sides.revisions().standInFor(m_request.head);
        const bool isRelease = !isHeadFile && !isBaseFile && !m_request.base.empty()
                               && m_sides.revisions().isRelease(m_request.base)
                               && m_sides.revisions().isRelease(m_request.head);
        m_head = m_headStandIn ? m_sides.revisions().headFor(*m_headStandIn)
                               : m_sides.head(m_request.head, m_request.mapping, m_usesHistory);
        m_head.speaksForAllMachines =
            m_head.isFile ? m_request.mapping.machine.empty()
                                && contains(m_request.mapping.pathPattern, "{machine}")
                          : m_request.jobMachines.empty() || m_request.isWholeMatrix;
        m_head.isOfOneJob = !m_request.jobMachines.empty();
        std::erase_if(m_head.snapshot, [this](const auto &entry) {
            return m_head.isOfOneJob && !m_request.jobMachines.contains(entry.first.machine);
        });
        m_report = {.headCommit = m_head.commit.name,
                    .headLabel = m_head.isFile ? m_request.head : shortName(m_head.commit.name),
                    .headSubject = m_head.commit.subject,
                    .isSynthetic = m_project.config.isSynthetic,
                    .isHeadEmpty = m_head.snapshot.empty() && m_head.kernels.empty()};
        addRerunCommand(m_report, m_request, m_head, isRelease, m_project);
        if (m_request.across) {
            addAcross(*m_request.across);
            return std::move(m_report);
        }
        if (!m_head.isFile)
            m_head.kernels = kernelReader().at(m_head.commit);
        KernelAttachments(m_request.kernels, m_rules, m_warnings)
            .addTo(m_head.kernels, m_head.snapshot);
        m_report.headHasKernels =
            std::ranges::any_of(m_head.kernels, [](const PlacedKernels &placed) {
                return std::ranges::any_of(placed.set->kernels, canBeGated);
            });

        if (!m_request.base.empty())
            add("base", isBaseFile ? fromFile(m_request.base, reasons::Plain::AsGiven)
                                   : atRevision(m_request.base));
        for (const LabelledFile &file : m_request.baseFiles)
            add(file.label, fromFile(file.path, reasons::Plain::OwnJob));
        const bool isNothingAsked = m_request.against.empty() && m_report.comparisons.empty();
        for (const Against against :
             isNothingAsked ? std::vector{Against::Main} : m_request.against)
            addOnce(against);
        if (isNothingAsked && !m_head.isFile) {
            for (const std::string &label : reader().jobBaselineLabels(m_head.commit)) {
                if (!has(label))
                    add(label, fromOwnJob(label));
            }
        }
        noteSkippedChecks(m_head.snapshot);
        if (isRelease && m_request.wantsReleaseNotes && m_report.comparisons.size() == 1
            && m_report.comparisons.front().comparedCount() > 0)
            m_report.release =
                releaseBetween(m_report.comparisons.front().baseline.commit, m_head.commit.name,
                               m_sides.revisions().store(), m_project);
        if (m_report.release)
            m_report.release->name = m_request.head;
        return std::move(m_report);
    }

private:
    /// Compares two machines, or two values of a parameter, within the head. Decisions and goldens
    /// concern changes over time, so they do not apply here.
    void addAcross(const Across &across)
    {
        noteSkippedChecks(m_head.snapshot);
        if (m_usesHistory)
            finder().addNoise(m_head.snapshot);
        const Snapshot base = splitOffBase(m_head.snapshot, across);
        Comparison &comparison = m_report.comparisons.emplace_back(Comparison{"across"});
        comparison.baseline.commit = m_head.commit.name;
        comparison.baseline.label = across.key + "=" + across.base;
        comparison.baseline.why = reasons::OtherSide{across.key, across.head};
        if (m_headStandIn)
            comparison.baseline.remarks.emplace_back(*m_headStandIn);
        // Judge each pair by itself. The scatter between the rows is the answer here, so it must
        // not be used as an estimate of noise.
        std::map<SeriesKey, std::pair<Snapshot, Snapshot>> pairs;
        for (const auto &entry : base)
            pairs[entry.first].first.insert(entry);
        for (const auto &entry : m_head.snapshot)
            pairs[entry.first].second.insert(entry);
        for (const auto &[key, sides] : pairs)
            std::ranges::move(compareSnapshots(sides.first, sides.second, m_rules),
                              std::back_inserter(comparison.rows));
        sortWorstFirst(comparison.rows);
        for (Row &row : comparison.rows) {
            row.offersAccept = false;
            row.isSuspicious = false;
            if (row.note == RowNote::Suspicious)
                row.note = RowNote::None;
        }
    }

    BaselineFinder finder()
    {
        Revisions &revisions = m_sides.revisions();
        if (!m_history)
            m_history.emplace(revisions.store(), revisions.catalog(), m_rules);
        return {*m_history, revisions.catalog(), m_head};
    }
    SnapshotReader reader()
    {
        return {m_sides.revisions().store(), m_sides.revisions().catalog(), m_rules};
    }
    KernelReader &kernelReader()
    {
        if (!m_kernelReader)
            m_kernelReader.emplace(m_sides.revisions().store(), m_rules);
        return *m_kernelReader;
    }

    void noteSkippedChecks(const Snapshot &snapshot)
    {
        for (const auto &[key, measurement] : snapshot) {
            if (!measurement.skippedChecks.empty())
                m_report.skippedChecks =
                    joinedChecks(m_report.skippedChecks, measurement.skippedChecks);
        }
    }

    bool has(std::string_view against) const
    {
        return std::ranges::count(m_report.comparisons, against, &Comparison::against) > 0;
    }

    void addOnce(Against against)
    {
        const std::string name(nameOf(against));
        if (has(name))
            return;
        if (against == Against::Golden)
            addGoldens();
        else if (m_report.isHeadEmpty)
            add(name, noBase(reasons::Plain::EmptyHead));
        else if (!m_sides.hasDatabase())
            add(name, noBase(reasons::Plain::NoDatabase));
        else if (Base own = m_head.isFile ? Base() : fromOwnJob(name); !own.snapshot.empty())
            add(name, withOtherMachines(std::move(own), against));
        else
            add(name, fromHistory(against));
    }

    Base fromHistory(Against against)
    {
        if (against == Against::Tag)
            return finder().latestTag(m_project.config.releaseTags);
        const std::string &target = m_request.targetBranch;
        const std::string &main = m_project.config.mainBranch;
        if (target.empty()
            || (main.empty() ? isMainBranch(target) : target == withoutOrigin(main))) {
            Base base = finder().main();
            base.baseline.targetBranch = withoutOrigin(main) == "main" ? "" : withoutOrigin(main);
            return base;
        }
        if (!sourceRepository())
            return noBase(reasons::Plain::NoSourceForTarget);
        const std::optional<TargetLine> line = m_sides.revisions().targetLine(target, m_head);
        return line ? finder().mergeBaseWith(*line) : finder().main();
    }

    /// Weighs the unmeasured commits between the baseline and the merge base, using main's later
    /// results as evidence. Commits that contain the head are left out of that evidence, because
    /// once the head is merged they show the head's own change.
    void weighGap(Comparison &comparison, MergeBaseGap gap)
    {
        if (std::ranges::none_of(gap.distances, [](const auto &entry) { return entry.second > 0; }))
            return;
        if (const Repository *source = sourceRepository();
            source && source->resolve(m_head.commit.name) == m_head.commit.name)
            gap.after.erase(
                std::ranges::partition_point(gap.after,
                                             [&](const Commit &commit) {
                                                 return !source->commit(commit.name)
                                                        || (commit.name != m_head.commit.name
                                                            && !source->isAncestor(
                                                                m_head.commit.name, commit.name));
                                             }),
                gap.after.end());
        weighUnmeasuredCommits(comparison, gap, m_sides.revisions().catalog(), m_history.value());
    }

    /// Completes a baseline from the head's own job: a machine whose job measured no baseline gets
    /// one from history.
    Base withOtherMachines(Base own, Against against)
    {
        std::set<std::string> covered;
        for (const auto &[key, measurement] : own.snapshot)
            covered.insert(key.machine);
        const auto isCovered = [&](const auto &entry) {
            return covered.contains(entry.first.machine);
        };
        if (std::ranges::all_of(m_head.snapshot, isCovered))
            return own;
        Base other = fromHistory(against);
        std::erase_if(other.snapshot, isCovered);
        if (!other.snapshot.empty()) {
            own.baseline.remarks.emplace_back(remarks::OtherMachines{other.baseline.why});
            std::ranges::move(other.baseline.remarks, std::back_inserter(own.baseline.remarks));
        }
        own.snapshot.merge(other.snapshot);
        own.gap = std::move(other.gap);
        return own;
    }

    /// Prepares a baseline that comes from a file or from the head's job rather than from history.
    Base measuredElsewhere(Base base, reasons::Plain why)
    {
        base.baseline.why = why;
        for (auto &[key, measurement] : base.snapshot)
            measurement.isOfHeadsJob = why == reasons::Plain::OwnJob;
        if (m_usesHistory) {
            m_sides.revisions().checkAgainstSource(base.snapshot);
            finder().addNoise(base.snapshot);
        }
        return base;
    }

    Base fromFile(const std::filesystem::path &path, reasons::Plain why)
    {
        Mapping mapping = mappingOfBaseline(m_request.mapping);
        // Give the base table the head's name, so that their rows match whatever the files are
        // called.
        if (m_head.isFile && !std::filesystem::is_directory(m_request.head)
            && !std::filesystem::is_directory(path))
            mapping.nameOfTable = nameOfFile(
                m_request.head == "-" ? standardInputName
                                      : std::filesystem::path(m_request.head).filename().string());
        Head side =
            readSnapshot(path, std::move(mapping), m_project.config, m_warnings, m_progress);
        return measuredElsewhere(
            {{side.commit.name, path.string()}, std::move(side.snapshot), std::move(side.kernels)},
            why);
    }

    Base fromOwnJob(const std::string &label)
    {
        Snapshot snapshot = reader().jobBaseline(m_head.commit, label);
        const std::string commit = snapshot.empty() ? "" : snapshot.begin()->second.commit;
        return measuredElsewhere({{commit, label}, std::move(snapshot)}, reasons::Plain::OwnJob);
    }

    /// When a measured commit stands in for a tag or a date, both sides can end up with the same
    /// measurement. Such series are dropped, since they would wrongly read as unchanged.
    void dropSharedMeasurements(Base &base)
    {
        if (base.baseline.commit == m_head.commit.name && !m_head.isFile)
            throw InputError(
                fmt::format("{} and {} both stand for {}, since nothing between them was measured.",
                            m_request.base, m_request.head, shortName(m_head.commit.name)));
        std::erase_if(m_head.snapshot, [&](const auto &entry) {
            const auto same = base.snapshot.find(entry.first);
            if (m_head.isFile || same == base.snapshot.end()
                || same->second.commit != entry.second.commit)
                return false;
            base.snapshot.erase(same);
            return true;
        });
    }

    Base atRevision(const std::string &revision)
    {
        const std::optional<remarks::StandIn> standIn = m_sides.revisions().standInFor(revision);
        m_isBaseStandIn = standIn.has_value();
        if (standIn)
            return finder().standingFor(*standIn);
        const Commit commit = m_sides.revisions().require(revision);
        if (!m_sides.revisions().catalog().timeline.indexOf(commit.id))
            return noBase(reasons::Plain::BaseNotMeasured);
        Base base = finder().at(commit);
        if (!commit.name.starts_with(revision))
            base.baseline.label = revision;
        return base;
    }

    void add(std::string against, Base base)
    {
        checkPins(base, m_head, m_rules);
        if (m_headStandIn)
            base.baseline.remarks.emplace_back(*m_headStandIn);
        if (against == "base" && (m_headStandIn || m_isBaseStandIn))
            dropSharedMeasurements(base);
        remarkOnConditions(base.baseline, base.snapshot, m_head.snapshot);
        noteSkippedChecks(base.snapshot);
        for (const auto &[key, measurement] : m_head.snapshot) {
            if (const auto before = m_head.isFile ? base.snapshot.find(key) : base.snapshot.end();
                before != base.snapshot.end() && before->second.series.id == SeriesId{})
                warnOfOppositeDirections(before->second.series, measurement.series, m_warnings);
        }
        m_report.comparisons.push_back({std::move(against), base.baseline,
                                        compareSnapshots(base.snapshot, m_head.snapshot, m_rules)});
        if (m_usesHistory && (m_head.commit.onMain() || m_head.fork || !m_head.isFile)) {
            const Timeline &timeline = m_sides.revisions().catalog().timeline;
            const std::size_t before = m_head.commit.onMain()
                                           ? timeline.indexOf(m_head.commit.id).value()
                                       : m_head.fork ? timeline.countUpTo(m_head.fork->index)
                                                     : timeline.countBefore(m_head.commit);
            quietAccepted(m_report.comparisons.back(), loadDecisions(m_sides.revisions().store()),
                          timeline, m_rules, before);
        }
        weighGap(m_report.comparisons.back(), base.gap);
        quietAcceptedGoldens(m_report.comparisons.back(), base.gap.mergeBase);
        compareKernels(m_report.comparisons.back(), base);
        if (m_report.comparisons.back().comparedCount() > 0 || base.snapshot.empty()
            || m_head.snapshot.empty())
            return;
        const std::string &baseMachine = base.snapshot.begin()->first.machine;
        const std::string &headMachine = m_head.snapshot.begin()->first.machine;
        if (baseMachine != headMachine) {
            m_warnings.add("machines",
                           fmt::format("The base ran on {} and the head on {}. To compare files "
                                       "across machines anyway, give --machine NAME.",
                                       baseMachine, headMachine));
        }
    }

    void compareKernels(Comparison &comparison, Base &base)
    {
        if (m_head.kernels.empty())
            return;
        if (m_usesHistory && base.kernels.empty())
            base.kernels = storedKernelsOf(base, m_sides.revisions().store(), kernelReader());
        m_baseKernels.addTo(base.kernels, base.snapshot.empty() ? m_head.snapshot : base.snapshot);
        addKernels(comparison, base.kernels, m_head.kernels);
    }

    const Repository *sourceRepository()
    {
        return m_usesHistory && m_sides.revisions().source() ? &*m_sides.revisions().source()
                                                             : nullptr;
    }

    /// Marks the regressions that were accepted by moving their golden, on the target branch or in
    /// the head.
    void quietAcceptedGoldens(Comparison &comparison, const std::string &mergeBase)
    {
        const Repository *source =
            comparison.count(Verdict::Regression) > 0 && !comparison.baseline.commit.empty()
                ? sourceRepository()
                : nullptr;
        const std::optional<std::string> base =
            source ? source->resolve(comparison.baseline.commit) : std::nullopt;
        if (!base)
            return;
        try {
            const GoldensInSource files(*source, m_project);
            const Goldens ofBase = files.at(*base);
            if (!mergeBase.empty() && mergeBase != *base)
                quietMovedGoldens(comparison, ofBase, files.at(mergeBase),
                                  RowNote::AcceptedOnTarget);
            quietMovedGoldens(comparison, ofBase, goldensOfHead().first, RowNote::AcceptedAsGolden);
        } catch (const InputError &error) {
            m_warnings.add("goldens", fmt::format("The goldens were ignored. {}", error.what()));
        }
    }

    /// Returns the goldens at the head's commit, and a baseline that says where they came from. The
    /// working tree's files are used instead if the head is checked out, or has no goldens.
    std::pair<Goldens, Baseline> goldensOfHead()
    {
        const Repository *source = sourceRepository();
        const std::optional<std::string> hash = source && !m_head.commit.name.empty()
                                                    ? source->resolve(m_head.commit.name)
                                                    : std::nullopt;
        if (hash && (source->workingTree().empty() || source->resolve("HEAD") != hash)) {
            if (const GoldensInSource files(*source, m_project); !files.versionAt(*hash).empty())
                return {files.at(*hash), {*hash, "goldens", reasons::Plain::GoldensOfHead}};
        }
        Goldens goldens = loadGoldens(m_project);
        const reasons::Plain why = goldens.empty() ? reasons::Plain::GoldensOfResults
                                                   : reasons::Plain::GoldensOfWorkingTree;
        return {std::move(goldens), Baseline{"", "goldens", why}};
    }

    void addGoldens()
    {
        const auto [goldens, baseline] = goldensOfHead();
        const std::span<const Series> known =
            m_usesHistory ? std::span<const Series>(m_sides.revisions().catalog().series)
                          : std::span<const Series>();
        Comparison comparison = compareWithGoldens(m_head.snapshot, goldens, m_rules, known);
        comparison.against = nameOf(Against::Golden);
        comparison.baseline =
            comparison.rows.empty() ? Baseline{.why = reasons::Plain::NoGolden} : baseline;
        m_report.comparisons.push_back(std::move(comparison));
    }

    const Project &m_project;
    const Rules &m_rules;
    const CompareRequest &m_request;
    Warnings &m_warnings;
    Progress &m_progress;
    Sides m_sides;
    KernelAttachments m_baseKernels;
    std::optional<KernelReader> m_kernelReader;
    std::optional<StoredBaselines> m_history;
    /// False without a database, and when just two files are compared, so that those give the same
    /// answer on any machine.
    bool m_usesHistory = false;
    Head m_head;
    std::optional<remarks::StandIn> m_headStandIn;
    bool m_isBaseStandIn = false;
    Report m_report;
};

} // namespace

Report compareResults(const Project &project, const CompareRequest &request, Warnings &warnings,
                      Progress &progress)
{
    Project withGoldens = project;
    withGoldens.useGoldens(request.goldens);
    return Comparer(withGoldens, request, warnings, progress).run();
}

} // namespace benchtrail
