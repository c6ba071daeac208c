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
        : ListingCommand(
            {"export", "Print the stored results as CSV or JSON",
             "The CSV has one row for each sample, and `benchtrail import` can read it back. The "
             "JSON has one entry for each series and commit, with the median of the samples.",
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
