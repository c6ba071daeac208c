#include "model/store/facts/FormerRuns.h"

#include "model/results/FormerReading.h"
#include "model/store/facts/FileVersions.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace benchtrail {
namespace {

/// The parts of a run that two readings of one file can be compared by. Above all these are the
/// values, each with its family and unit, which a corrected reading does not change.
struct Contents
{
    Contents(std::span<const Result> results, const std::string &mainUnit)
    {
        for (const Result &result : results) {
            const std::string family =
                familyInName(withoutAddresses(result.benchmark)).name + '\0' + result.unit;
            hasLooseNames = hasLooseNames || result.nameFit == NameFit::Former;
            names.insert(nameOfResult(result));
            benchmarks.insert(result.benchmark);
            for (const double value : result.samples.values) {
                if (value == 0) // what was a zero may now be a failure
                    continue;
                // Nine digits are compared, because converting units in another order may change
                // the last ones.
                const std::string entry = fmt::format("{} {:.9g}", family, value);
                values.insert(entry);
                if (result.unit == mainUnit)
                    mainValues.insert(entry);
            }
        }
    }

    bool hasLooseNames = false;
    std::set<std::string> names;
    std::set<std::string> benchmarks;
    std::multiset<std::string> values;
    std::multiset<std::string> mainValues;
};

std::string mainUnitOf(const Run &run)
{
    const bool hasTimes = std::ranges::count(run.results, units::seconds, &Result::unit) > 0;
    return hasTimes ? units::seconds : run.results.front().unit;
}

std::vector<RunRow> candidatesFor(Database &database, const ArrivingFile &file,
                                  const ArrivingRun &arriving)
{
    static const std::string sameTime = " AND coalesce(stated_time = ?2, true)";
    static const std::string atCommit =
        selectRunRows + "WHERE commit_id = ?1 AND (is_former_reading OR ?3)" + sameTime;
    static const std::string ofFile =
        selectRunRows + "WHERE file = ?1 AND is_former_reading AND is_placed_by_date" + sameTime;
    const Run &run = arriving.run;
    return readRunRows(
        arriving.commit ? database.query(atCommit, arriving.commit, run.time, run.isFormerReading)
                        : database.query(ofFile, file.path, run.time));
}

} // namespace

std::optional<OtherReading> findOtherReading(Database &database, StatedSeriesReader &stated,
                                             const ArrivingFile &file, const ArrivingRun &arriving)
{
    const Run &run = arriving.run;
    std::optional<Contents> arrived;
    for (RunRow &row :
         run.results.empty() ? std::vector<RunRow>() : candidatesFor(database, file, arriving)) {
        const bool isSameFile = row.file == file.path && file.hasVersions;
        // If the first release read both runs and they were the same, their fingerprints would have
        // matched.
        if ((row.isFormerReading && run.isFormerReading) || file.ownRuns.contains(row.id)
            || (row.machine != run.machine && !(isSameFile && row.machine == defaultMachine))
            || isOfOtherVariant(database, stated, row, run))
            continue;
        if (!arrived)
            arrived.emplace(run.results, mainUnitOf(run));
        const Contents stored(loadResults(database, stated, row.id), mainUnitOf(run));
        const Contents &former = row.isFormerReading ? stored : *arrived;
        const Contents &present = row.isFormerReading ? *arrived : stored;

        // A published run does not record the format that it was parsed as, so loose names are the
        // sign that it was read as a general table.
        const std::string &formerFormat = row.isFormerReading ? row.format : run.origin.format;
        const std::string &presentFormat = row.isFormerReading ? run.origin.format : row.format;
        const bool hasOwnFormatNow = former.hasLooseNames && formerFormat != presentFormat
                                     && presentFormat != "csv"
                                     && !isGeneralTableFormat(presentFormat);
        const bool keptItsNames = std::ranges::includes(present.names, former.names);
        if (keptItsNames && !hasOwnFormatNow && present.values.size() > former.values.size())
            continue; // its file has merely grown
        const bool isSame =
            present.mainValues.empty()
                ? (isSameFile || hasOwnFormatNow) && former.mainValues.empty() && !keptItsNames
            : isSameFile || hasOwnFormatNow
                ? std::ranges::includes(former.mainValues, present.mainValues)
                      || (isSameFile && !former.mainValues.empty()
                          && std::ranges::includes(present.mainValues, former.mainValues))
                : std::ranges::includes(former.values, present.values);
        if (!isSame)
            continue;
        const bool isWhole =
            hasOwnFormatNow || present.benchmarks.size() >= former.benchmarks.size();
        const bool isToBeReplaced = row.isFormerReading && isWhole && (isSameFile || !keptItsNames);
        return OtherReading{std::move(row), isToBeReplaced};
    }
    return std::nullopt;
}

} // namespace benchtrail
