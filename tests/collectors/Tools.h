#pragma once

#include "model/base/Process.h"
#include "model/results/Run.h"
#include "tests/support/Sandbox.h"

#include <QByteArray>
#include <QJsonArray>

#include <map>
#include <string>
#include <vector>

namespace benchtrail::test {

using Variables = std::map<std::string, std::string>;

/// Sets environment variables, and restores them when it is destroyed.
class Environment
{
public:
    explicit Environment(const Variables &values);
    Environment(const Environment &) = delete;
    Environment &operator=(const Environment &) = delete;
    ~Environment();

private:
    std::map<std::string, QByteArray> m_before;
};

/// The variables that put the CPU double in HIP's place, with its locks and sysfs in the folder.
Variables cpuDouble(const std::filesystem::path &folder, int gpus = 1,
                    const std::string &fault = {});

ProcessOutcome runProgram(const std::vector<std::string> &command,
                          const Variables &environment = {});
ProcessOutcome runWorker(std::vector<std::string> arguments, const Variables &environment = {});

/// The rows of that metric.
QJsonArray withMetric(const QJsonValue &rows, const char *metric);

/// Makes the sandbox a working repository on the branch main.
void initRepository();
/// Commits all changes, and returns the hash.
std::string commitAll(const std::string &message, const std::string &repository = ".");
std::string git(std::vector<std::string> arguments);

/// A CSV result file in which the benchmark unet has that many dispatches.
std::string dispatches(int count);

/// The run that was stored last in the current folder's database.
Run lastRun();

/// The file of a run with one value, as `publish` writes it.
std::string publishedRun(const std::string &machine, const std::string &target,
                         const std::string &benchmark, const std::string &metric,
                         const std::string &unit);

/// Whether a process whose id is in the file is running.
bool isRunning(const std::filesystem::path &idFile);

} // namespace benchtrail::test

/// Skips a test whose tool is missing. With BENCHTRAIL_REQUIRE_TOOLS set, as in CI, fails it
/// instead.
#define SKIP_WITHOUT(isThere, what)                                                                \
    do {                                                                                           \
        if (!(isThere)) {                                                                          \
            QVERIFY2(!qEnvironmentVariableIsSet("BENCHTRAIL_REQUIRE_TOOLS"), "missing: " what);    \
            QSKIP("needs " what "; .ci/tools installs it");                                        \
        }                                                                                          \
    } while (false)
