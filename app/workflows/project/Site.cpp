#include "app/workflows/project/Site.h"

#include "app/workflows/triage/Browse.h"
#include "app/workflows/triage/IncidentFacts.h"
#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/base/Resources.h"
#include "model/base/Text.h"
#include "model/report/SiteData.h"
#include "model/store/PointReader.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <system_error>

namespace benchtrail {

namespace fs = std::filesystem;

namespace {

/// A limit, because each incident takes time to describe and adds a line to the front page.
constexpr std::size_t mostIncidents = 300;
constexpr std::string_view generatorMark = R"(<meta name="generator" content="benchtrail">)";

/// Writes the site's files: index.html, and everything else in one subfolder.
class SiteFolder
{
public:
    explicit SiteFolder(const fs::path &root)
        : m_page(root / "index.html"), m_parts(root / "benchtrail-site")
    {
        if (fs::exists(root) && !fs::is_directory(root))
            throw InputError(root.string() + " is a file. Name a folder for the site.");
        if (fs::exists(m_page) && !contains(readFile(m_page), generatorMark))
            throw InputError(
                m_page.string()
                + " is the page of another site. Name another folder, such as one below it.");
        fs::create_directories(m_parts);
    }

    /// Writes the data as a script, because a page opened from disk may load scripts but may not
    /// fetch JSON.
    void addData(const std::string &name, const std::string &json)
    {
        add(name + ".js", fmt::format("benchtrailData({}, {});\n", jsonString(name), json));
    }

    void finish()
    {
        for (const char *name : {"site.js", "site.css", "dygraph.min.js", "dygraph.min.css"})
            add(name, readResource(std::string("site/") + name));
        writeFile(m_page, readResource("site/index.html"));
        for (const fs::directory_entry &entry : fs::directory_iterator(m_parts)) {
            const std::string name = entry.path().filename();
            if (!m_written.contains(name)
                && (matchesGlob("model-*.js", name) || matchesGlob("incident-*.js", name)))
                fs::remove(entry.path());
        }
    }

private:
    /// Avoids writeFile(), which syncs each file to disk. A site has thousands of files, and they
    /// can be generated again.
    void add(const std::string &name, const std::string &contents)
    {
        std::ofstream file(m_parts / name, std::ios::binary);
        if (!(file << contents).flush())
            throw std::system_error(errno, std::generic_category(), (m_parts / name).string());
        m_written.insert(name);
    }

    fs::path m_page;
    fs::path m_parts;
    std::set<std::string> m_written;
};

} // namespace

SiteSummary writeSite(const Project &project, const fs::path &folder, Progress &progress)
{
    Store store = openResults(project, progress);
    const Store::Reading reading(store);
    const Overview overview = loadOverview(store, project);
    const Catalog &catalog = overview.catalog;
    SiteFolder site(folder);
    SiteData data(overview.settings, catalog, overview.agenda);

    const PointReader points(store, catalog.timeline);
    for (std::size_t model = 0; model < catalog.models.size(); ++model) {
        progress.advance("Writing models", model, catalog.models.size());
        site.addData(fmt::format("model-{}", model),
                     data.model(model, [&](SeriesId id) { return points.pointsOf(id); }));
    }
    std::vector<Incident> incidents = overview.agenda.incidents;
    std::stable_partition(incidents.begin(), incidents.end(),
                          [](const Incident &one) { return one.isOpen(); });
    incidents.resize(std::min(incidents.size(), mostIncidents));
    for (std::size_t i = 0; i < incidents.size(); ++i) {
        progress.advance("Writing incidents", i, incidents.size());
        incidents[i] = describeIncident(store, catalog, overview.agenda, overview.settings.rules,
                                        incidents[i]);
        site.addData(fmt::format("incident-{}", i), data.incident(incidents[i]));
    }
    site.addData("models", data.models());
    site.addData("commits", data.commits());
    site.addData("overview", data.overview(incidents));
    site.finish();
    return {catalog.models.size(), incidents.size()};
}

} // namespace benchtrail
