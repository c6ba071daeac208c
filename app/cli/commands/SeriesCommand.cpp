#include "app/cli/ListingCommand.h"
#include "model/report/JsonReport.h"
#include "model/report/TextReport.h"
#include "model/store/Store.h"

namespace benchtrail {
namespace {

class SeriesCommand : public ListingCommand
{
public:
    SeriesCommand()
        : ListingCommand({"series", "List the stored series", "benchtrail series 'sdxl/*'"})
    {
    }

protected:
    void printText(Store & /*store*/, const Overview &overview, Console &console) override
    {
        console.out() << seriesText(overview.catalog.series, console.colour());
    }

    void printJson(Store & /*store*/, const Overview &overview, JsonWriter &json) override
    {
        json.list("series", [&] {
            for (const Series &series : overview.catalog.series)
                json.entry([&] { writeFields(json, series); });
        });
    }
};

} // namespace

std::unique_ptr<Command> makeSeriesCommand()
{
    return std::make_unique<SeriesCommand>();
}

} // namespace benchtrail
