#pragma once

#include "app/cli/Console.h"
#include "app/workflows/triage/Browse.h"
#include "model/store/Store.h"
#include "model/triage/Decision.h"
#include "model/triage/Incident.h"

#include <span>
#include <string>

namespace benchtrail {

void printIncidents(std::span<const Incident *const> incidents, const Overview &overview,
                    Store &store, Console &console);
/// Prints the incidents with their findings, suspects, evidence and rulings.
void printIncidentsAsJson(std::span<const Incident *const> incidents, const Overview &overview,
                          Store &store, Console &console);
void printDecisions(std::span<const Decision> decisions, bool isJson, Console &console);
/// Prints the Markdown as it is or, with `isJson`, as the JSON field `markdown`.
void printMarkdown(const std::string &markdown, bool isJson, Console &console);

} // namespace benchtrail
