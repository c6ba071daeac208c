#include "app/workflows/Compare.h"

#include "app/workflows/FileSnapshot.h"
#include "app/workflows/Revisions.h"
#include "app/workflows/Source.h"
#include "model/Text.h"
#include "model/analysis/Verdicts.h"

#include <fmt/format.h>

namespace benchtrail {
namespace fs = std::filesystem;
namespace {

class Comparer
{
public:
    Comparer(const Project &project, const CompareRequest &request, Warnings &warnings,
             Progress &progress)
        : m_project(project), m_request(request), m_warnings(warnings), m_progress(progress)
    {
    }

    Report run()
    {
        const bool isBaseFile = !m_request.base.empty() && isFile(m_request.base);
        const Head head = loadHead(!isBaseFile);
        Report report{head.commit.name, head.isFile ? m_request.head : shortName(head.commit.name),
                      head.commit.subject};
        report.isSynthetic = m_project.config.isSynthetic;
        report.rerunCommand = rerunCommand(head);

        if (m_request.base.empty())
            add(report, "main", chooseMainBase(revisions().database(), revisions().catalog(), head),
                head);
        else
            add(report, "base",
                isBaseFile ? baseFromFile(m_request.base) : baseAtRevision(m_request.base, head),
                head);
        return report;
    }

private:
    Revisions &revisions()
    {
        if (!m_revisions)
            m_revisions.emplace(m_project, m_request.source, m_warnings, m_progress);
        return *m_revisions;
    }

    /// A folder may share its name with a branch, and then ./ tells it apart.
    bool isFile(const std::string &side)
    {
        std::error_code error;
        if (fs::is_directory(side, error))
            return !fs::exists(m_project.databaseFile) || !revisions().find(side);
        if (side == "-" || fs::exists(side, error))
            return true;
        if (!fs::exists(m_project.databaseFile))
            throw InputError(fmt::format(
                "{}: there is no such file, and no database in which to look for such a commit.",
                side));
        return false;
    }

    Head loadHead(bool needsHistory)
    {
        if (!isFile(m_request.head))
            return revisions().headAt(m_request.head);
        if (needsHistory && !fs::exists(m_project.databaseFile))
            throw InputError("There is no database to take a baseline from. Give two files, as in "
                             "`benchtrail compare BASE HEAD`, or import results of main first.");
        Mapping mapping = m_request.mapping;
        mapping.commit = needsHistory ? resolveCommitFlag(mapping.commit, revisions().source())
                                      : resolveCommitFlag(mapping.commit, std::nullopt);
        Head head = readSnapshot(m_request.head, mapping, m_warnings, m_progress);
        if (needsHistory)
            revisions().place(head);
        return head;
    }

    Base baseFromFile(const std::string &path)
    {
        Mapping mapping = m_request.mapping;
        mapping.commit.clear();
        Head side = readSnapshot(path, mapping, m_warnings, m_progress);
        for (auto &[key, measurement] : side.snapshot)
            measurement.commit = side.commit.name;
        return {{side.commit.name, path, "as given"}, std::move(side.snapshot)};
    }

    Base baseAtRevision(const std::string &revision, const Head &head)
    {
        const Commit commit = revisions().require(revision);
        if (!revisions().catalog().timeline.indexOf(commit.id))
            return {{.why = "the base that was given has no results. Import them, or leave it out "
                            "to use the nearest measured commit"}};
        Base base = baseAtCommit(revisions().database(), revisions().catalog(), commit, head);
        base.baseline.why = "as given";
        if (!commit.name.starts_with(revision))
            base.baseline.label = revision;
        return base;
    }

    void add(Report &report, std::string against, const Base &base, const Head &head)
    {
        report.comparisons.push_back(
            {std::move(against), base.baseline,
             compareSnapshots(base.snapshot, head.snapshot, m_project.config.rules)});
        if (report.comparisons.back().comparedCount() > 0 || base.snapshot.empty()
            || head.snapshot.empty())
            return;
        const std::string &baseMachine = base.snapshot.begin()->first.machine;
        const std::string &headMachine = head.snapshot.begin()->first.machine;
        if (baseMachine != headMachine) {
            m_warnings.add("machines",
                           fmt::format("The base ran on {} and the head on {}. To compare files "
                                       "across machines all the same, give --machine NAME.",
                                       baseMachine, headMachine));
        }
    }

    std::string rerunCommand(const Head &head) const
    {
        const std::string base = m_request.base.empty() ? "" : " " + shellQuoted(m_request.base);
        return fmt::format("benchtrail compare{} {}{}", base,
                           shellQuoted(head.isFile ? m_request.head : head.commit.name),
                           m_request.mapping.asFlags());
    }

    const Project &m_project;
    const CompareRequest &m_request;
    Warnings &m_warnings;
    Progress &m_progress;
    std::optional<Revisions> m_revisions;
};

} // namespace

Report compareResults(const Project &project, const CompareRequest &request, Warnings &warnings,
                      Progress &progress)
{
    return Comparer(project, request, warnings, progress).run();
}

} // namespace benchtrail
