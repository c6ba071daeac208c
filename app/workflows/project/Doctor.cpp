#include "app/workflows/project/Doctor.h"

#include "app/workflows/collect/Collect.h"
#include "app/workflows/importing/Source.h"
#include "app/workflows/importing/Sync.h"
#include "importers/git/Remote.h"
#include "importers/git/Repository.h"
#include "importers/git/ResultsBranch.h"
#include "importers/goldens/GoldenFiles.h"
#include "model/base/Error.h"
#include "model/base/Text.h"
#include "model/results/Addresses.h"
#include "model/results/Commit.h"
#include "model/results/Numbers.h"
#include "model/results/ResultSource.h"
#include "model/results/Units.h"
#include "model/store/Health.h"

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <functional>

namespace benchtrail {

namespace fs = std::filesystem;

namespace {

using State = Diagnosis::State;

constexpr std::uintmax_t leastFreeBytes = 64UL << 20U;

class Doctor
{
public:
    explicit Doctor(Progress &progress) : m_progress(progress) {}

    std::vector<Diagnosis> run(const ProjectFiles &files)
    {
        m_project = locateProject(".", files);
        check("config", [&] {
            m_project = findProject(".", files);
            readSuites(m_project.configFile);
            return fs::exists(m_project.configFile) ? m_project.configFile.string()
                                                    : "none, so the defaults apply";
        });
        check("goldens", [&] { return counted(loadGoldens(m_project).all().size(), "golden"); });
        check("folder", [&] { return folder(); });
        m_sourcePath = m_project.config.source;
        m_sources = m_project.config.results;
        if (fs::exists(m_project.databaseFile))
            check("database", [&] { return database(); });
        else
            m_found.push_back(
                {"database", State::Note, "none yet; `benchtrail import PATH` makes it"});
        if (m_sourcePath.empty())
            m_found.push_back({"source", State::Note,
                               "none, so trends are unverified; import with --source REPO"});
        else
            check("source", [&] { return describe(Repository(m_sourcePath)); });
        for (const ResultSource &source : m_sources)
            check("results", [&] { return results(source); });
        check(
            "git",
            [&] { return std::string(trimmed(runGit({}, {"--version"}, {}, m_progress).out)); },
            State::Note);
        check(
            "GPU", [&] { return gpus(); }, State::Note);
        return std::move(m_found);
    }

private:
    void check(const char *subject, const std::function<std::string()> &look,
               State onFailure = State::Fault)
    {
        m_progress.advance("Checking", m_found.size(), 0);
        try {
            m_found.push_back({subject, State::Ok, look()});
        } catch (const Cancelled &) {
            throw;
        } catch (const std::exception &fault) {
            m_found.push_back({subject, onFailure, fault.what()});
        }
    }

    std::string gpus() const
    {
        Warnings unused;
        const CollectionOffer offer = offerCollections(m_project, {}, {}, unused, m_progress);
        if (offer.gpus.empty())
            throw MachineError(offer.whyNoGpu);
        std::vector<std::string> names;
        names.reserve(offer.gpus.size());
        for (const Gpu &gpu : offer.gpus)
            names.push_back(fmt::format("{}: {} ({})", gpu.index, gpu.name, gpu.target));
        return joined(names, ", ");
    }

    std::string folder() const
    {
        fs::path path = fs::absolute(m_project.databaseFile).parent_path();
        while (!fs::exists(path))
            path = path.parent_path();
        if (access(path.c_str(), W_OK) != 0)
            throw MachineError(path.string()
                               + " cannot be written to. Name another database with --db.");
        const std::uintmax_t free = fs::space(path).available;
        if (free < leastFreeBytes)
            throw MachineError(fmt::format("{} has only {} free. Make room there.", path.string(),
                                           formatValue(static_cast<double>(free), units::bytes)));
        return fmt::format("{}, {} free", path.string(),
                           formatValue(static_cast<double>(free), units::bytes));
    }

    std::string database()
    {
        StoreHealth health = examineStore(m_project, m_progress);
        if (health.damage == Damage::Derived)
            throw DatabaseError(health.fault + " `benchtrail doctor --rescue` repairs it.");
        if (health.damage == Damage::Facts)
            throw DatabaseError(health.fault
                                + " `benchtrail doctor --rescue` sets it aside and keeps the "
                                  "decisions and sources; then sync or import again.");
        m_sourcePath = sourcePathOf(m_project, health.store.value());
        m_sources.clear();
        for (const SourceState &state : knownSources(m_project, health.store.value()))
            m_sources.push_back(state.source);
        return fmt::format("format {}, sound: {}, {}, {}{}", health.format,
                           counted(health.runCount, "run"), counted(health.pointCount, "point"),
                           counted(health.decisionCount, "decision"),
                           health.format < storeFormat ? "; the next command upgrades it" : "");
    }

    static std::string describe(const Repository &repository)
    {
        if (repository.isShallow())
            throw InputError(repository.path().string()
                             + " is a shallow clone. Run `git fetch --unshallow` there.");
        return repository.path().string();
    }

    static std::string results(const ResultSource &source)
    {
        if (isUrl(source.location))
            return withoutCredentials(source.location) + ", not contacted";
        if (!fs::exists(source.location))
            throw InputError(source.location
                             + " is gone. Stop following it under Sources in the window, or take "
                               "it out of the config.");
        if (source.ref.empty() || Repository::isBundle(source.location))
            return source.location;
        const Repository repository(source.location);
        return fmt::format("{}, {} at {}", describe(repository), source.ref,
                           shortName(ResultsBranch(repository, source.ref).tip()));
    }

    Progress &m_progress;
    Project m_project;
    fs::path m_sourcePath;
    std::vector<ResultSource> m_sources;
    std::vector<Diagnosis> m_found;
};

} // namespace

std::vector<Diagnosis> diagnose(const ProjectFiles &files, Progress &progress)
{
    return Doctor(progress).run(files);
}

} // namespace benchtrail
