#pragma once

#include "model/base/Process.h"
#include "tests/support/Sandbox.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>
#include <QStringList>

#include <string>
#include <vector>

namespace benchtrail::test {

/// Runs a command and returns its standard output. Throws unless the command exits with 0, so that
/// a test cannot mistake an error for a command that had nothing to print.
std::string outputOf(const Sandbox &sandbox, const std::vector<std::string> &command);

/// Runs `compare` with these arguments, and returns the first comparison in its JSON.
QJsonObject firstComparison(const Sandbox &sandbox, std::vector<std::string> arguments);
/// Returns the rows of firstComparison().
QJsonArray comparedRows(const Sandbox &sandbox, std::vector<std::string> arguments);

/// Starts the built program as a separate process, for tests that kill it, limit it or run several
/// at once. Sandbox::run() runs a command inside the test's own process instead.
void startBenchtrail(QProcess &process, const QStringList &arguments);
/// Runs a shell script in which "$0" is the built program.
ProcessOutcome runScript(const std::string &script);

std::vector<std::string> toStdStrings(const QStringList &words);

} // namespace benchtrail::test
