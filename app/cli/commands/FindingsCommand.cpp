#include "app/cli/ListingCommand.h"
#include "app/workflows/triage/Browse.h"
#include "app/workflows/triage/IncidentFacts.h"
#include "model/base/Text.h"
#include "model/report/JsonReport.h"
#include "model/report/TextReport.h"
#include "model/store/Store.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

Rule ruleOf(const std::vector<std::string> &thresholds)
{
    Rule rule;
    for (const std::string &text : thresholds) {
        const std::optional<Quantity> amount = parseQuantity(text);
        if (!amount || amount->value < 0 || amount->unit.empty())
            throw InputError(fmt::format("--threshold {}: give a percentage or an amount with its "
                                         "unit, such as 5%, 0.5ms or 2count.",
                                         text));
        if (amount->unit == "%")
            rule.relative = parsePercentage(text);
        else
            rule.absolute = amount;
    }
    return rule;
}

class FindingsCommand : public ListingCommand
{
public:
    FindingsCommand()
        : ListingCommand(
            {"findings", "List the changes detected on the main branch, worst first",
             "A finding is a lasting change in one series (a benchmark's metric on one machine), "
             "or a value that misses its expected value. An incident groups the findings that come "
             "from one event, and names the suspect commits.",
             "benchtrail findings 'sdxl/*' --threshold 5%"})
    {
    }

    Usage usage() override
    {
        Usage usage = ListingCommand::usage();
        usage.arguments.push_back(
            {"--threshold", "AMOUNT",
             "Try another detection threshold without saving it: a percentage such as 5%, or an "
             "amount such as 0.5ms. Give the flag twice to require both",
             &m_thresholds});
        return usage;
    }

protected:
    void prepare(Store &store, Overview &overview, Progress &progress) override
    {
        if (!m_thresholds.empty())
            tryRule(store, ruleOf(m_thresholds), overview, progress);
        for (const Incident &incident : overview.agenda.incidents)
            m_incidents.push_back(describeIncident(store, overview.catalog, overview.agenda,
                                                   overview.settings.rules, incident));
    }
    void printText(Store & /*store*/, const Overview &overview, Console &console) override
    {
        const Timeline &timeline = overview.catalog.timeline;
        if (!overview.agenda.findings.empty())
            console.out() << incidentsText(m_incidents, overview.agenda, timeline) << '\n'
                          << findingsText(overview.agenda.findings, timeline, console.colour())
                          << '\n';
        console.out() << fmt::format("{} and {} in {} over {} of the main line.\n",
                                     counted(m_incidents.size(), "incident"),
                                     counted(overview.agenda.findings.size(), "finding"),
                                     counted(overview.catalog.series.size(), "series", "series"),
                                     counted(timeline.mainLine().size(), "measured commit"));
        if (overview.agenda.findings.empty())
            console.note("`benchtrail series` shows the smallest change that each series can "
                         "reveal, and `benchtrail sync` imports what is new.");
        if (!timeline.offMain().empty())
            console.out() << fmt::format("Off the main line, and in no trend: {}.\n",
                                         counted(timeline.offMain().size(), "commit"));
        if (!overview.settings.staleSourceNotice.empty())
            console.note(overview.settings.staleSourceNotice);
        if (timeline.order() != Order::Source)
            console.out() << describe(timeline.order()) << '\n';
    }

    void printJson(Store & /*store*/, const Overview &overview, JsonWriter &json) override
    {
        json.list("findings", [&] {
            for (const Finding &finding : overview.agenda.findings)
                json.entry([&] { writeFields(json, finding, overview.catalog.timeline); });
        });
        json.list("incidents", [&] {
            for (const Incident &incident : m_incidents)
                json.entry([&] { writeFields(json, incident, overview.catalog.timeline); });
        });
        writeUnstable(json, overview.agenda.unstable, overview.catalog.timeline);
    }

private:
    std::vector<std::string> m_thresholds;
    std::vector<Incident> m_incidents;
};

} // namespace

std::unique_ptr<Command> makeFindingsCommand()
{
    return std::make_unique<FindingsCommand>();
}

} // namespace benchtrail
