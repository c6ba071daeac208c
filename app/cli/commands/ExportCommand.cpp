#include "app/cli/ListingCommand.h"
#include "model/report/CsvReport.h"
#include "model/report/JsonReport.h"
#include "model/store/PointCache.h"

namespace benchtrail {
namespace {

class ExportCommand : public ListingCommand
{
public:
    ExportCommand()
        : ListingCommand({"export", "Print every sample as CSV, or every point as JSON",
                          "benchtrail export 'sdxl/*' > sdxl.csv"})
    {
    }

protected:
    void printText(Database &database, const Overview &overview, Console &console) override
    {
        console.out() << csvHeader;
        for (const Series &series : overview.catalog.series) {
            console.advance("Exporting", 0, 0);
            for (const Point &point : loadPoints(database, series.id, overview.catalog.timeline))
                console.out() << csvRows(
                    series, overview.catalog.timeline.at(point.commit),
                    loadSamples(database, series.id, point.commit).value_or(Samples()));
        }
    }

    void printJson(Database &database, const Overview &overview, JsonWriter &json) override
    {
        json.list("points", [&] {
            for (const Series &series : overview.catalog.series) {
                for (const Point &point :
                     loadPoints(database, series.id, overview.catalog.timeline))
                    json.entry([&] {
                        writeFields(json, series, point,
                                    overview.catalog.timeline.at(point.commit));
                    });
            }
        });
    }
};

} // namespace

std::unique_ptr<Command> makeExportCommand()
{
    return std::make_unique<ExportCommand>();
}

} // namespace benchtrail
