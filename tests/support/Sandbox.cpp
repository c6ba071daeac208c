#include "tests/support/Sandbox.h"

#include "app/cli/Cli.h"
#include "model/base/Text.h"

#include <QJsonDocument>
#include <QProcess>
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace benchtrail::test {
namespace fs = std::filesystem;

QJsonObject Outcome::json() const
{
    return QJsonDocument::fromJson(QByteArray::fromStdString(out)).object();
}

Sandbox::Sandbox() : m_previous(fs::current_path())
{
    fs::current_path(path());
    // Keeps the search for a project from leaving the sandbox.
    write("benchtrail.toml", "");
}

Sandbox::~Sandbox()
{
    std::error_code ignored;
    fs::current_path(m_previous, ignored);
}

void Sandbox::write(const fs::path &file, std::string_view contents) const
{
    fs::create_directories((path() / file).parent_path());
    writeFile(path() / file, contents);
}

Outcome Sandbox::run(const std::vector<std::string> &arguments) const
{
    std::ostringstream out;
    std::ostringstream err;
    Console console(out, err);
    const ExitCode code = runCli(arguments, console);
    return {static_cast<int>(code), out.str(), err.str()};
}

QJsonObject Sandbox::json(std::vector<std::string> arguments) const
{
    arguments.emplace(std::ranges::find(arguments, "--"), "--json");
    const Outcome outcome = run(arguments);
    if (outcome.exitCode != 0 || outcome.json()["schema"] != 1) {
        qWarning("%s%s", outcome.out.c_str(), outcome.err.c_str());
        throw std::runtime_error(joined(arguments, " ") + " failed");
    }
    return outcome.json();
}

QJsonObject Sandbox::importCsv(std::string_view csv, std::vector<std::string> flags)
{
    const std::string file = fmt::format("results-{}.csv", ++m_csvCount);
    write(file, csv);
    flags.insert(flags.begin(), {"import", file});
    return json(flags);
}

std::string Sandbox::exported(const char *field, const std::string &glob) const
{
    return fields(json({"export", glob}).value("points"), field);
}

std::string fields(const QJsonValue &list, const char *field)
{
    std::vector<std::string> texts;
    for (const auto &entry : list.toArray()) {
        const QJsonValue value = entry.toObject().value(field);
        if (value.isDouble())
            texts.push_back(fmt::format("{:.7g}", value.toDouble()));
        else
            texts.push_back(value.isNull() ? "null" : value.toVariant().toString().toStdString());
    }
    return joined(texts, " ");
}

ScratchRepository::ScratchRepository(const fs::path &path)
    : m_repository(Repository::create(path, "main"))
{
}

std::string ScratchRepository::commit(const std::string &branch, const std::string &message,
                                      std::map<std::string, std::string> files,
                                      const std::string &merged)
{
    NewCommit commit{{},
                     std::move(files),
                     message,
                     "Test author",
                     "author@test.example",
                     Time::fromUnixSeconds(1'700'000'000 + 3600 * ++m_hours)};
    if (const std::optional<std::string> tip = m_repository.resolve("refs/heads/" + branch))
        commit.parents.push_back(*tip);
    if (!merged.empty())
        commit.parents.push_back(merged);
    std::string hash = writeCommit(m_repository, commit);
    setRef("refs/heads/" + branch, hash);
    return hash;
}

void ScratchRepository::setRef(const std::string &name, const std::string &hash) const
{
    benchtrail::setRef(m_repository, name, hash);
}

void runGit(const QStringList &arguments)
{
    if (QProcess::execute("git", arguments) != 0)
        throw std::runtime_error("git " + arguments.join(' ').toStdString() + " failed");
}

std::string benchmarkJson(const std::map<std::string, double> &milliseconds,
                          const std::string &context)
{
    std::vector<std::string> rows;
    rows.reserve(milliseconds.size());
    for (const auto &[name, time] : milliseconds)
        rows.push_back(fmt::format(
            R"({{"name": "{0}", "run_name": "{0}", "run_type": "iteration", "real_time": {1}, "time_unit": "ms"}})",
            name, time));
    return fmt::format("{{\"context\": {{{}}},\n\"benchmarks\": [\n{}\n]}}\n", context,
                       joined(rows, ",\n"));
}

} // namespace benchtrail::test
