#include "model/store/facts/RunIntake.h"

#include "model/results/ProducerId.h"
#include "model/results/SideMetric.h"
#include "model/store/facts/CommitNames.h"
#include "model/store/facts/FileVersions.h"
#include "model/store/facts/ForgottenRuns.h"
#include "model/store/facts/FormerRuns.h"
#include "model/store/facts/KernelRows.h"

#include <algorithm>
#include <utility>

namespace benchtrail {

RunIntake::RunIntake(Database &database, const Rules &rules, Warnings &warnings)
    : m_database(database), m_rules(rules), m_warnings(warnings), m_stated(database),
      m_rows(database, m_stated, warnings), m_exports(database, m_stated, rules)
{
}

void RunIntake::resume()
{
    const std::int64_t version = m_database.foreignVersion();
    if (std::exchange(m_foreignVersion, version) == version)
        return;
    m_rows.dropCache();
    m_exports.dropCache();
    m_hasForgottenRuns = m_database.value<bool>("SELECT 1 FROM forgotten_runs").has_value();
    m_hasCustomRuns =
        m_database.value<bool>("SELECT 1 FROM runs WHERE format_digest != 0").has_value();
    m_hasFormerRuns =
        m_database.value<bool>("SELECT 1 FROM runs WHERE is_former_reading").has_value();
}

std::vector<RunOutcome> RunIntake::add(ArrivingFile file, std::vector<Run> runs)
{
    std::vector<ArrivingRun> all(runs.size());
    for (std::size_t i = 0; i < runs.size(); ++i) {
        ArrivingRun &arriving = all[i];
        arriving.run = std::move(runs[i]);
        if (const std::string &name = arriving.run.commit.name; !name.empty())
            arriving.commit =
                storeCommitName(m_database, withTagResolved(m_database, name), m_warnings);
        std::optional<RunRow> known = findRun(arriving);
        // Two environments may measure identical counts, and so have the same fingerprint. Adding
        // the environment's name keeps both runs.
        if (Run &run = arriving.run; known && run.variant.kind == VariantKind::Environment
                                     && isOfOtherVariant(m_database, m_stated, *known, run)) {
            run.fingerprint = digestOf(run.fingerprint + run.variant.name);
            known = findRun(arriving);
        }
        if (known)
            file.ownRuns.insert(known->id);
    }
    m_freedIds.clear();
    if (m_hasCustomRuns || file.origin.formatDigest != 0 || !file.terms.replacedSources.empty())
        dropEarlierReading(file, all);

    std::vector<RunOutcome> outcomes;
    outcomes.reserve(all.size());
    for (ArrivingRun &arriving : all) {
        outcomes.push_back(add(file, std::move(arriving)));
        if (outcomes.back().type == RunOutcome::Type::Added
            || (outcomes.back().type == RunOutcome::Type::Known && m_hasFormerRuns))
            file.ownRuns.insert(outcomes.back().id);
    }
    return outcomes;
}

std::optional<RunRow> RunIntake::findRun(const ArrivingRun &arriving)
{
    static const std::string anywhere = selectRunRows + "WHERE fingerprint = ?";
    static const std::string atCommit = anywhere + " AND commit_id = ?";
    static const std::string byDate =
        selectRunRows
        + "INDEXED BY runs_placed_by_date WHERE fingerprint = ? AND is_placed_by_date";
    const Run &run = arriving.run;
    // A run whose commit was inferred is looked up at any commit, because a file that keeps its old
    // runs presents them again with each results commit. A run with no commit is looked up at any
    // date, because its date may be the file's modification time, which copying changes.
    Query query = run.isCommitInferred && run.time ? m_database.query(anywhere, run.fingerprint)
                  : arriving.commit ? m_database.query(atCommit, run.fingerprint, arriving.commit)
                                    : m_database.query(byDate, run.fingerprint);
    return query.next() ? std::optional(readRunRow(query)) : std::nullopt;
}

bool RunIntake::giveCommitToDatedRun(const ArrivingRun &arriving)
{
    const auto dated = m_database.value<CommitId>(R"sql(
        SELECT commit_id FROM runs AS one INDEXED BY runs_placed_by_date
        WHERE fingerprint = ? AND is_placed_by_date AND NOT EXISTS
            (SELECT 1 FROM runs WHERE commit_id = one.commit_id AND file != one.file))sql",
                                                  arriving.run.fingerprint);
    if (!dated || dated == arriving.commit)
        return false;
    mergeCommits(m_database, *dated, *arriving.commit);
    m_exports.dropCache();
    return true;
}

void RunIntake::dropEarlierReading(const ArrivingFile &file, std::span<const ArrivingRun> runs)
{
    const std::vector<RunRow> earlier = runsOfEarlierReading(m_database, file, runs);
    if (earlier.empty())
        return;
    // If the new reading reproduces a stored run, the correction does not affect that commit,
    // machine and time. The other runs there (appended rows, and reruns that the file held earlier)
    // are then kept.
    std::set<std::tuple<CommitId, std::string, std::optional<Time>>> unchanged;
    for (const RunId id : file.ownRuns) {
        if (const RunRow own = loadRunRow(m_database, id).value();
            file.isReadDifferentlyThan(own.origin))
            unchanged.emplace(own.commit, own.machine, own.statedTime);
    }
    for (const RunRow &row : earlier) {
        if (unchanged.contains({row.commit, row.machine, row.statedTime}))
            m_rows.setOrigin(row, file.origin);
        else
            remove(row);
    }
}

RunOutcome RunIntake::add(const ArrivingFile &file, ArrivingRun arriving)
{
    Run &run = arriving.run;
    arriving.known = findRun(arriving);
    const ForgottenPart forgotten =
        m_hasForgottenRuns ? forgottenPartOf(m_database, file, arriving) : ForgottenPart();
    const bool isBack = !forgotten.notes.empty() && file.terms.bringsBackForgotten;
    if (isBack) {
        dropNotes(m_database, forgotten);
        // The run stored under this fingerprint holds only the rows appended after the forget.
        // Remove it, so that the whole run is stored.
        if (arriving.known && !forgotten.remainder.empty())
            remove(*std::exchange(arriving.known, std::nullopt));
    } else if (!forgotten.notes.empty()) {
        renewNotes(m_database, file, arriving, forgotten);
        if (forgotten.remainder.empty())
            return {RunOutcome::Type::LeftOut};
        run.results = forgotten.remainder;
    }

    if (!arriving.known && arriving.commit && giveCommitToDatedRun(arriving))
        arriving.known = findRun(arriving);
    if (arriving.known)
        return updateKnown(file, arriving);
    if (wasCorrected(arriving))
        return {RunOutcome::Type::LeftOut};
    m_hasFormerRuns = m_hasFormerRuns || run.isFormerReading;
    if (const std::optional<OtherReading> other =
            m_hasFormerRuns ? findOtherReading(m_database, m_stated, file, arriving)
                            : std::nullopt) {
        if (other->isToBeReplaced)
            m_rows.reread(other->stored, run);
        m_rows.complete(other->stored, run);
        m_exports.dropCache(other->stored.commit);
        return {RunOutcome::Type::Known, other->stored.id, other->stored.origin.source};
    }

    const std::optional<Time> time = run.time ? run.time : run.fileTime;
    const CommitId commit =
        arriving.commit
            ? *arriving.commit
            : storeCommitName(m_database, time ? isoTime(*time) : "undated", m_warnings);
    RunOutcome outcome = addUnknown(file, std::move(run), commit);
    outcome.isBack = isBack;
    return outcome;
}

/// Whether the run is a published copy of a run that has since been corrected. Only such copies are
/// kept out, since a user's own file may legitimately return to its first values.
bool RunIntake::wasCorrected(const ArrivingRun &arriving)
{
    const Run &run = arriving.run;
    if (!run.isPublished)
        return false;
    const auto replaces = [&](const std::string &fingerprint) {
        return std::ranges::count(run.replaces, fingerprint) > 0;
    };
    const std::vector<std::string> correctors =
        m_database.column<std::string>(R"sql(
        SELECT runs.fingerprint FROM corrections JOIN runs ON id = run_id
        WHERE corrections.fingerprint = ?1 AND (commit_id = ?2 OR ?2 IS NULL))sql",
                                       run.fingerprint, arriving.commit);
    const bool takesThemBack =
        replaces(run.fingerprint) && std::ranges::all_of(correctors, replaces);
    return !correctors.empty() && !takesThemBack;
}

RunOutcome RunIntake::addUnknown(const ArrivingFile &file, Run run, CommitId commit)
{
    static const std::string selectCorrected =
        selectRunRows + "WHERE fingerprint = ? AND commit_id = ?";
    for (const std::string &fingerprint : std::vector(run.replaces)) {
        for (const RunRow &wrong :
             readRunRows(m_database.query(selectCorrected, fingerprint, commit)))
            replace(wrong, run);
    }

    Succession succession = run.tags.contains(tags::producerId) || run.isPublished
                                ? Succession()
                                : successionOf(m_database, m_stated, m_rules, file, run, commit);
    const bool isCorrection = succession.type == Succession::Type::Correction;
    const bool isAddition = succession.type == Succession::Type::Growth;
    if (isCorrection) {
        for (const RunRow &wrong : succession.earlierRuns)
            replace(wrong, run);
    } else if (isAddition && succession.addedResults.empty()) {
        const RunRow &first = succession.earlierRuns.front();
        return {RunOutcome::Type::Known, first.id, first.origin.source};
    } else if (run.mayGrow && !run.commit.name.empty() && run.variant.kind == VariantKind::None) {
        if (const std::optional<RunId> original = m_exports.originalOf(run, commit))
            return {RunOutcome::Type::Known, *original,
                    loadRunRow(m_database, *original).value().origin.source};
    }
    if (isAddition)
        run.results = std::move(succession.addedResults);

    RunRowWriter::Placing placing{.commit = commit, .isAddition = isAddition};
    if (const auto freed = m_freedIds.find(commit);
        freed != m_freedIds.end() && !freed->second.empty())
        placing.id = freed->second.extract(freed->second.begin()).value();
    const RunId id = m_rows.insert(run, file.origin, placing);
    m_exports.noteAdded(id, run, commit, run.time ? run.time : run.fileTime);
    m_newRuns[{commit, run.machine}].insert(id);
    return {RunOutcome::Type::Added, id, file.origin.source, isCorrection};
}

RunOutcome RunIntake::updateKnown(const ArrivingFile &file, const ArrivingRun &arriving)
{
    const RunRow &known = *arriving.known;
    // When a known branch is imported again as another source, its older commits re-add the runs
    // that this run had corrected. Remove them again.
    if (!file.origin.resultsCommit.empty() && known.origin.source != file.origin.source) {
        static const std::string corrected =
            selectRunRows
            + "WHERE fingerprint IN (SELECT fingerprint FROM corrections WHERE run_id = ?1) "
              "AND commit_id = ? AND file = ? AND id != ?1";
        for (const RunRow &wrong :
             readRunRows(m_database.query(corrected, known.id, known.commit, file.path)))
            remove(wrong);
    }
    RunOrigin origin = known.origin;
    if (known.file == file.path && file.isSameFileAs(known.origin) && origin != file.origin) {
        if (file.isReadDifferentlyThan(known.origin))
            origin = file.origin;
        origin.resultsCommit = known.origin.resultsCommit;
        origin.fileStamp = file.origin.fileStamp;
        m_rows.setOrigin(known, origin);
        m_rows.restate(known, arriving.run);
        for (const RunRow &addition : withdrawnAdditions(m_database, file, known))
            remove(addition);
    }
    if (arriving.commit
        && (arriving.run.tags.contains(tags::producerId)
            || std::ranges::any_of(arriving.run.results, isSideMetric)))
        m_rows.addMissingResults(loadRunRow(m_database, known.id).value(), arriving.run);
    m_rows.complete(known, arriving.run);
    if (arriving.run.commit.time || arriving.run.tags.contains(tags::producerId))
        m_exports.dropCache(known.commit);
    return {RunOutcome::Type::Known, known.id, origin.source};
}

void RunIntake::remove(const RunRow &run)
{
    removeRun(m_database, run);
    m_freedIds[run.commit].insert(run.id);
    m_exports.dropCache(run.commit);
}

void RunIntake::replace(const RunRow &wrong, Run &correction)
{
    correction.replaces.push_back(wrong.fingerprint);
    std::ranges::move(m_database.column<std::string>(
                          "SELECT fingerprint FROM corrections WHERE run_id = ?", wrong.id),
                      std::back_inserter(correction.replaces));
    // The corrected values come from the same build, so they inherit its kernels. The correction's
    // own kernels are stored after these, and so take precedence.
    const std::vector<AttachedKernels> kernels = loadAttachedKernels(m_database, wrong.id);
    correction.kernels.insert(correction.kernels.begin(), kernels.begin(), kernels.end());
    remove(wrong);
}

void RunIntake::checkPooling()
{
    warnOfDoubtfulPooling(m_database, m_stated, std::exchange(m_newRuns, {}), m_warnings);
}

} // namespace benchtrail
