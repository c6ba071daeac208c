#pragma once

#include "importers/git/Writing.h"
#include "model/base/Files.h"

#include <QJsonArray>
#include <QJsonObject>

namespace benchtrail::test {

struct Outcome
{
    int exitCode = 0;
    std::string out;
    std::string err;

    /// Empty unless the output is strict JSON.
    QJsonObject json() const;
};

/// A temporary folder that is the current directory while this object lives, with helpers that run
/// benchtrail's commands in it.
class Sandbox
{
public:
    Sandbox();
    ~Sandbox();

    const std::filesystem::path &path() const { return m_folder.path(); }
    void write(const std::filesystem::path &file, std::string_view contents) const;

    Outcome run(const std::vector<std::string> &arguments) const;
    /// Adds --json, and throws unless the command succeeds.
    QJsonObject json(std::vector<std::string> arguments) const;
    QJsonObject importCsv(std::string_view csv, std::vector<std::string> flags = {});

    /// One field of each exported point, joined by spaces.
    std::string exported(const char *field, const std::string &glob = "*") const;

private:
    ScratchFolder m_folder;
    std::filesystem::path m_previous;
    int m_csvCount = 0;
};

/// One field of each object, joined by spaces.
std::string fields(const QJsonValue &list, const char *field);

/// A real repository whose commits lie an hour apart.
class ScratchRepository
{
public:
    explicit ScratchRepository(const std::filesystem::path &path);

    /// Commits on the branch, and returns the hash.
    std::string commit(const std::string &branch, const std::string &message,
                       std::map<std::string, std::string> files = {},
                       const std::string &merged = {});
    void setRef(const std::string &name, const std::string &hash) const;

private:
    Repository m_repository;
    std::int64_t m_hours = 0;
};

/// Runs the git program, and throws if it fails.
void runGit(const QStringList &arguments);

/// A Google Benchmark file with one measurement of each benchmark, in milliseconds.
std::string benchmarkJson(const std::map<std::string, double> &milliseconds,
                          const std::string &context = {});

} // namespace benchtrail::test
