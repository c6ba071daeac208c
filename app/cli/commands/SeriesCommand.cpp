#include "app/cli/ListingCommand.h"
#include "app/workflows/comparing/Backtesting.h"
#include "model/report/JsonReport.h"
#include "model/report/TextReport.h"
#include "model/store/Store.h"

#include <algorithm>

namespace benchtrail {
namespace {

class SeriesCommand : public ListingCommand
{
public:
    SeriesCommand()
        : ListingCommand(
            {"series", "List the stored series (benchmark, metric, machine) and their noise",
             "A series is one metric of one benchmark on one machine. Its smallest change is the "
             "smallest slowdown that a single new run would be reported for.",
             "benchtrail series 'sdxl/*'"})
    {
    }

protected:
    void prepare(Store &store, Overview &overview, Progress & /*progress*/) override
    {
        m_smallestChanges = loadSmallestChanges(store, overview.settings.rules);
    }

    void printText(Store & /*store*/, const Overview &overview, Console &console) override
    {
        console.out() << seriesText(overview.catalog.series, m_smallestChanges, console.colour());
    }

    void printJson(Store & /*store*/, const Overview &overview, JsonWriter &json) override
    {
        json.list("series", [&] {
            for (const Series &series : overview.catalog.series) {
                json.entry([&] {
                    writeFields(json, series);
                    json.field("smallest_change", smallestChange(m_smallestChanges, series.id));
                    json.field("unstable", std::ranges::count(overview.agenda.unstable, series.id,
                                                              &UnstableSeries::series)
                                               > 0);
                });
            }
        });
    }

private:
    SmallestChanges m_smallestChanges;
};

} // namespace

std::unique_ptr<Command> makeSeriesCommand()
{
    return std::make_unique<SeriesCommand>();
}

} // namespace benchtrail
