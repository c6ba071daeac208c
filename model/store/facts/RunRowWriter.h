#pragma once

#include "model/store/facts/ArrivingFile.h"
#include "model/store/facts/TagSets.h"

namespace benchtrail {

/// Writes the rows of runs inside the caller's transaction, and marks what that makes dirty.
class RunRowWriter
{
public:
    RunRowWriter(Database &database, StatedSeriesReader &stated, Warnings &warnings)
        : m_database(database), m_stated(stated), m_tagSets(database), m_lists(database, warnings)
    {
    }

    struct Placing
    {
        CommitId commit{};
        /// That of a run which it replaces, so that it keeps that run's place in the order of
        /// files.
        std::optional<RunId> id;
        bool isAddition = false;
    };
    RunId insert(const Run &run, const RunOrigin &origin, const Placing &placing);

    /// Fills in what was blank about a known run.
    void complete(const RunRow &known, const Run &run);
    /// For a run that its producer identifies, and of which each file may hold another part.
    void addMissingResults(const RunRow &known, Run run);
    /// Takes over what the run's own file now says beside the values: directions, and the commit's
    /// subject, author and time.
    void restate(const RunRow &known, const Run &run);
    /// Replaces its results with a corrected reading of the same file. It keeps its id and its
    /// fingerprint, by which the team's copies know it.
    void reread(const RunRow &known, const Run &run);
    void setOrigin(const RunRow &known, const RunOrigin &origin);

    void dropCache() { m_lists.dropCache(); }

private:
    void storeResults(RunId id, const Run &run);
    void storeBaselines(RunId id, const Run &run);
    void setSeriesList(const RunRow &known, SeriesListId list);

    Database &m_database;
    StatedSeriesReader &m_stated;
    TagSetWriter m_tagSets;
    SeriesListWriter m_lists;
    std::string m_packed;
};

} // namespace benchtrail
