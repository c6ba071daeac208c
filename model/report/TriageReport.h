#pragma once

#include "model/answers/ProjectSettings.h"
#include "model/base/Time.h"
#include "model/results/Catalog.h"
#include "model/triage/Agenda.h"
#include "model/triage/Incident.h"

#include <map>
#include <optional>
#include <string>

namespace benchtrail {

struct MinutesFacts
{
    Time date;
    /// The geometric mean of the current latencies, divided by that at the last meeting.
    std::optional<double> latencyRatio;
    /// The file of each incident's picture, by incident id.
    std::map<std::string, std::string> pictures;
    /// The incidents of the meeting, with their suspects, evidence and causes.
    std::vector<Incident> incidents;
};

/// Returns the minutes in Markdown: the agenda and the decisions on it.
std::string minutesMarkdown(const ProjectSettings &settings, const Catalog &catalog,
                            const Agenda &agenda, const MinutesFacts &facts);

/// Returns a bug report in Markdown. The incident must have its suspects and evidence filled in.
/// `command` is the command that runs the benchmark, or empty if that is unknown.
std::string bugReportMarkdown(const Incident &incident, const ProjectSettings &settings,
                              const Timeline &timeline, const Agenda &agenda,
                              const std::string &command);

} // namespace benchtrail
