#include "tests/collectors/Tools.h"

#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/config/Project.h"
#include "model/report/PublishedJson.h"
#include "model/results/Units.h"
#include "model/store/Runs.h"

#include <QJsonObject>

#include <stdexcept>

namespace benchtrail::test {

Environment::Environment(const Variables &values)
{
    for (const auto &[name, value] : values) {
        m_before[name] = qgetenv(name.c_str());
        qputenv(name.c_str(), value.c_str());
    }
}

Environment::~Environment()
{
    for (const auto &[name, value] : m_before) {
        if (value.isNull())
            qunsetenv(name.c_str());
        else
            qputenv(name.c_str(), value);
    }
}

Variables cpuDouble(const std::filesystem::path &folder, int gpus, const std::string &fault)
{
    const std::string library = siblingProgram("libcpu-double.so");
    return {{"BENCHTRAIL_GPU_LIBRARY", library},   {"BENCHTRAIL_RTC_LIBRARY", library},
            {"BENCHTRAIL_LOCK_FOLDER", folder},    {"BENCHTRAIL_SYSTEM_ROOT", folder},
            {"DOUBLE_GPUS", std::to_string(gpus)}, {"DOUBLE_FAULT", fault}};
}

ProcessOutcome runProgram(const std::vector<std::string> &command, const Variables &environment)
{
    Progress progress;
    return runProcess(
        {.command = command, .environment = environment, .timeLimit = std::chrono::minutes(3)},
        progress);
}

ProcessOutcome runWorker(std::vector<std::string> arguments, const Variables &environment)
{
    arguments.insert(arguments.begin(), siblingProgram("benchtrail-hip"));
    return runProgram(arguments, environment);
}

QJsonArray withMetric(const QJsonValue &rows, const char *metric)
{
    QJsonArray found;
    for (const auto &row : rows.toArray()) {
        if (row.toObject().value("metric") == metric)
            found.append(row);
    }
    return found;
}

std::string git(std::vector<std::string> arguments)
{
    arguments.insert(arguments.begin(),
                     {"git", "-c", "user.name=Test author", "-c", "user.email=author@test.example",
                      "-c", "commit.gpgsign=false"});
    const ProcessOutcome outcome = runProgram(arguments);
    if (!outcome.succeeded())
        throw std::runtime_error("git " + outcome.describeFailure());
    return std::string(trimmed(outcome.out));
}

void initRepository()
{
    git({"init", "--quiet", "--initial-branch=main"});
    writeFile(".gitignore", ".benchtrail\n*.lock\n");
}

std::string commitAll(const std::string &message, const std::string &repository)
{
    git({"-C", repository, "add", "--all"});
    git({"-C", repository, "commit", "--quiet", "--allow-empty", "-m", message});
    return git({"-C", repository, "rev-parse", "HEAD"});
}

std::string dispatches(int count)
{
    return "benchmark,metric,value\nunet,dispatches," + std::to_string(count) + "\n";
}

Run lastRun()
{
    Store store(findProject("."), IfMissing::Fail);
    return loadRun(store, lastRunId(store));
}

std::string publishedRun(const std::string &machine, const std::string &target,
                         const std::string &benchmark, const std::string &metric,
                         const std::string &unit)
{
    Run run;
    run.commit.name = "v0";
    run.machine = machine;
    run.target = target;
    Result &result = run.results.emplace_back(
        Result{benchmark, metric, unit, Better::Lower, impliedKind(metric, unit)});
    result.samples = {Status::Ok, {1}};
    run.fingerprint = fingerprintOf(run);
    return publishedJson(run);
}

bool isRunning(const std::filesystem::path &idFile)
{
    const std::string state =
        firstBytesOf("/proc/" + std::string(trimmed(readFile(idFile))) + "/stat", 200);
    return !state.empty() && !contains(state, ") Z ");
}

} // namespace benchtrail::test
