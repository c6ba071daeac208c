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
    /// The geometric mean of the latencies now, as a ratio to that at the last meeting.
    std::optional<double> latencyRatio;
    /// The file of each incident's picture, by its id.
    std::map<std::string, std::string> pictures;
    /// Those of the meeting, with their suspects, evidence and causes.
    std::vector<Incident> incidents;
};

/// The agenda and what was decided on it, in Markdown.
std::string minutesMarkdown(const ProjectSettings &settings, const Catalog &catalog,
                            const Agenda &agenda, const MinutesFacts &facts);

/// In Markdown. The incident has its suspects and evidence; `command` is the benchmark's own, if
/// known.
std::string bugReportMarkdown(const Incident &incident, const ProjectSettings &settings,
                              const Timeline &timeline, const Agenda &agenda,
                              const std::string &command);

} // namespace benchtrail
