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
        /// The id of the run that is being replaced, if any. Reusing it keeps that run's place when
        /// history is ordered by file.
        std::optional<RunId> id;
        bool isAddition = false;
    };
    RunId insert(const Run &run, const RunOrigin &origin, const Placing &placing);

    /// Fills in the blank fields of a stored run from another copy of it, and adds that copy's
    /// tags, baselines and kernels.
    void complete(const RunRow &known, const Run &run);
    /// Adds the results that the stored run lacks. A run with a producer's id may be spread over
    /// several files.
    void addMissingResults(const RunRow &known, Run run);
    /// Updates a stored run with the metadata that its file now gives: directions, families, and
    /// the commit's subject, author and time. The values stay.
    void restate(const RunRow &known, const Run &run);
    /// Replaces a stored run's results with a corrected reading of the same file. The run keeps its
    /// id and its fingerprint, so that the team's published copies still match it.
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
