#include "app/cli/ListingCommand.h"
#include "model/Text.h"
#include "model/report/JsonReport.h"
#include "model/report/TextReport.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

class FindingsCommand : public ListingCommand
{
public:
    FindingsCommand()
        : ListingCommand({"findings", "List steps and drifts on the main line, worst first",
                          "benchtrail findings 'sdxl/*'"})
    {
    }

protected:
    void printText(Database & /*database*/, const Overview &overview, Console &console) override
    {
        const Timeline &timeline = overview.timeline;
        if (!overview.findings.empty())
            console.out() << findingsText(overview.findings, timeline, console.colour()) << '\n';
        console.out() << fmt::format("{} in {} over {} of the main line.\n",
                                     counted(overview.findings.size(), "finding"),
                                     counted(overview.series.size(), "series", "series"),
                                     counted(timeline.mainLine().size(), "measured commit"));
        if (!timeline.offMain().empty())
            console.out() << fmt::format("Off the main line, and in no trend: {}.\n",
                                         counted(timeline.offMain().size(), "commit"));
        if (timeline.order() != Order::Source)
            console.out() << describe(timeline.order()) << '\n';
    }

    void printJson(Database & /*database*/, const Overview &overview, JsonWriter &json) override
    {
        json.list("findings", [&] {
            for (const Finding &finding : overview.findings)
                json.entry([&] { writeFields(json, finding, overview.timeline); });
        });
    }
};

} // namespace

std::unique_ptr<Command> makeFindingsCommand()
{
    return std::make_unique<FindingsCommand>();
}

} // namespace benchtrail
