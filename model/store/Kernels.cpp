#include "model/store/Kernels.h"

#include "model/config/Rules.h"
#include "model/store/facts/KernelRows.h"
#include "model/store/facts/SeriesLists.h"

namespace benchtrail {

void attachKernels(Store &store, std::span<const KernelsOfRun> all)
{
    Database &database = databaseOf(store);
    Transaction transaction(database);
    std::map<const KernelSet *, KernelSetId> ids;
    for (const auto &[run, kernels] : all) {
        const auto [id, isNew] = ids.try_emplace(kernels.set.get());
        if (isNew)
            id->second = storeKernelSet(database, *kernels.set);
        attachKernelSet(database, run, kernels.benchmark, id->second, IfAttached::Replace);
    }
    transaction.commit();
}

bool hasKernels(Store &store)
{
    return databaseOf(store).value<bool>("SELECT 1 FROM run_kernels").has_value();
}

KernelSide KernelReader::at(const Commit &commit, const Filter &isWanted)
{
    Database &database = databaseOf(m_store);
    Query query = database.query(R"sql(
        SELECT benchmark, machine, kernel_set_id, series_list_id,
               (SELECT digest FROM kernel_sets WHERE kernel_sets.id = kernel_set_id)
        FROM runs CROSS JOIN run_kernels ON run_kernels.run_id = runs.id
        LEFT JOIN run_pins ON run_pins.run_id = runs.id
        WHERE commit_id = ? AND contradicts_commit IS NOT 1 ORDER BY time, runs.id)sql",
                                 commit.id);
    KernelSide ofRuns;
    StatedSeriesReader stated(database);
    while (query.next()) {
        PlacedKernels placed{m_rules.presentName(query.get<std::string>(0)),
                             query.get<std::string>(1), commit.name};
        if (isWanted && !isWanted(placed.benchmark, placed.machine))
            continue;
        std::weak_ptr<const KernelSet> &known = m_sets[query.get<std::string>(4)];
        placed.set = known.lock();
        if (!placed.set)
            known = placed.set = std::make_shared<const KernelSet>(
                loadKernelSet(database, query.get<KernelSetId>(2)));
        if (placed.benchmark.empty() && placed.set->origin == KernelOrigin::Binary) {
            for (const StatedSeriesId id : loadSeriesList(database, query.get<SeriesListId>(3)))
                placed.suite.insert(m_rules.presentName(stated.at(id).key.benchmark));
        }
        ofRuns.push_back(std::move(placed));
    }
    return pooledKernels(ofRuns);
}

} // namespace benchtrail
