#pragma once

#include "model/base/Warnings.h"
#include "model/results/Run.h"
#include "model/store/facts/Ids.h"
#include "model/store/sql/Database.h"

#include <unordered_map>

namespace benchtrail {

/// A series as one result described it, before aliases and rules apply.
struct StatedSeries
{
    StatedSeriesId id{};
    SeriesKey key;
    std::string unit;
    Better better = Better::None;
    Kind kind = Kind::Noisy;
    std::string target;
    bool hasValues = true;
    bool carriesGolden = false;
    StatedFamily family;
    Variant variant;
    NameFit nameFit = NameFit::Exact;

    /// A failure often comes with no unit, and belongs to whichever unit the series has.
    bool fitsAnyUnit() const { return !hasValues && unit.empty(); }
};

std::vector<StatedSeries> loadAllStatedSeries(Database &database);
std::optional<StatedSeriesId> findStatedSeries(Database &database, const StatedSeries &series);
StatedSeriesId storeStatedSeries(Database &database, const StatedSeries &series);

std::vector<StatedSeriesId> loadSeriesList(Database &database, SeriesListId list);
SeriesListId storeSeriesList(Database &database, std::span<const StatedSeriesId> members);

/// Reads stated series by id and caches them. Their rows never change, so a reader may be kept
/// across transactions.
class StatedSeriesReader
{
public:
    explicit StatedSeriesReader(Database &database) : m_database(database) {}
    const StatedSeries &at(StatedSeriesId id);

private:
    Database &m_database;
    std::unordered_map<StatedSeriesId, StatedSeries> m_known;
};

/// Finds or adds the series list of a run.
class SeriesListWriter
{
public:
    SeriesListWriter(Database &database, Warnings &warnings)
        : m_database(database), m_warnings(warnings)
    {
    }

    /// Also warns if a result's series is already stored with another unit or direction.
    SeriesListId idOf(const Run &run);
    /// Call it when another connection has written, since that connection's refresh may have
    /// deleted cached rows that no run used.
    void dropCache();

private:
    StatedSeriesId statedIdOf(const Run &run, const Result &result);
    void checkNew(const Run &run, const StatedSeries &series);

    Database &m_database;
    Warnings &m_warnings;
    std::string m_text;
    std::unordered_map<std::string, SeriesListId> m_listByDigest;
    std::unordered_map<std::string, StatedSeriesId> m_statedByText;
    std::optional<std::size_t> m_seriesCount;
};

} // namespace benchtrail
