#include "app/cli/ListingCommand.h"
#include "model/report/CsvReport.h"
#include "model/report/JsonReport.h"
#include "model/store/PointReader.h"
#include "model/store/SampleReader.h"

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
    void printText(Store &store, const Overview &overview, Console &console) override
    {
        console.out() << csvHeader;
        readAllSamples(store, overview.catalog.series, overview.catalog.timeline, console,
                       [&](const Series &series, const Commit &commit, const Samples &samples) {
                           console.out() << csvRows(series, commit, samples);
                       });
    }

    void printJson(Store &store, const Overview &overview, JsonWriter &json) override
    {
        const PointReader points(store, overview.catalog.timeline);
        json.list("points", [&] {
            for (const Series &series : overview.catalog.series) {
                for (const Point &point : points.pointsOf(series.id))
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
