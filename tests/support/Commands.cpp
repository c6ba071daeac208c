#include "tests/support/Commands.h"

#include "model/base/Progress.h"
#include "model/base/Text.h"

#include <stdexcept>
#include <utility>

namespace benchtrail::test {

std::string outputOf(const Sandbox &sandbox, const std::vector<std::string> &command)
{
    const Outcome outcome = sandbox.run(command);
    if (outcome.exitCode != 0)
        throw std::runtime_error(joined(command, " ") + " failed: " + outcome.err);
    return outcome.out;
}

QJsonObject firstComparison(const Sandbox &sandbox, std::vector<std::string> arguments)
{
    arguments.insert(arguments.begin(), "compare");
    return sandbox.json(std::move(arguments)).value("comparisons")[0].toObject();
}

QJsonArray comparedRows(const Sandbox &sandbox, std::vector<std::string> arguments)
{
    return firstComparison(sandbox, std::move(arguments)).value("rows").toArray();
}

void startBenchtrail(QProcess &process, const QStringList &arguments)
{
    process.start(QString::fromStdString(siblingProgram("benchtrail")), arguments);
}

ProcessOutcome runScript(const std::string &script)
{
    Progress progress;
    return runProcess({{"sh", "-c", script, siblingProgram("benchtrail")}}, progress);
}

std::vector<std::string> toStdStrings(const QStringList &words)
{
    std::vector<std::string> strings;
    strings.reserve(static_cast<std::size_t>(words.size()));
    for (const QString &word : words)
        strings.push_back(word.toStdString());
    return strings;
}

} // namespace benchtrail::test
