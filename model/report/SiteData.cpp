#include "model/report/SiteData.h"

#include "model/base/Text.h"
#include "model/report/IncidentText.h"
#include "model/report/Summary.h"
#include "model/report/Why.h"
#include "model/results/Addresses.h"
#include "model/results/Numbers.h"
#include "model/statistics/Statistics.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace benchtrail {

namespace {

constexpr std::size_t modelsOnOverview = 60;
constexpr std::size_t findingsOfIncident = 200;
constexpr std::size_t sparklineColumns = 30;

std::string jsonOf(const std::function<void(JsonWriter &)> &writeFields)
{
    std::ostringstream text;
    JsonWriter json(text);
    writeFields(json);
    json.finish();
    return std::move(text).str();
}

/// Removes the backticks that the shared sentences put around names for Markdown.
std::string plain(std::string sentence)
{
    std::erase(sentence, '`');
    return sentence;
}

/// Rounds to six significant digits, which is more than a noisy value has and keeps the files
/// small.
double rounded(double value)
{
    const double scale = std::pow(10, 5 - std::floor(std::log10(std::abs(value))));
    return std::isfinite(scale) && scale >= 1 ? std::round(value * scale) / scale : value;
}

/// Returns the heights of a sparkline, from 0 to 99. The scale spans at least 10% of the value, so
/// that noise does not look like a change.
std::vector<double> sparklineOf(std::span<const Point> points)
{
    std::vector<double> values;
    for (const Point &point : points) {
        if (point.ok())
            values.push_back(point.value);
    }
    std::vector<double> columns(std::min(values.size(), sparklineColumns));
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const std::size_t first = i * values.size() / columns.size();
        columns[i] =
            median(Values(values).subspan(first, (i + 1) * values.size() / columns.size() - first));
    }
    if (columns.empty())
        return columns;
    const auto [low, high] = std::ranges::minmax(columns);
    const double span = std::max({high - low, 0.1 * std::abs(high), 1e-300});
    for (double &value : columns)
        value = std::round(49.5 + 99 * (value - (low + high) / 2) / span);
    return columns;
}

void writeChange(JsonWriter &json, const Finding &finding)
{
    json.field("change", formatChange(finding.before, finding.after, finding.unit));
    json.field("direction", nameOf(finding.direction));
}

} // namespace

SiteData::SiteData(const ProjectSettings &settings, const Catalog &catalog, const Agenda &agenda)
    : m_settings(settings), m_catalog(catalog), m_agenda(agenda)
{
    for (const Finding &finding : agenda.findings)
        m_findings[finding.series].push_back(&finding);
    for (const Model &model : catalog.models) {
        for (const ModelOnMachine &machine : model.machines) {
            for (const std::size_t series : machine.series)
                m_modelOf.try_emplace(catalog.series[series].id, model.benchmark, machine.machine);
        }
    }
}

void SiteData::writeSeries(JsonWriter &json, const Series &series, std::span<const Point> points)
{
    const Timeline &timeline = m_catalog.timeline;
    const DisplayUnit unit = displayUnit(series.latestValue.value_or(1), series.unit);
    std::vector<double> stretches;
    std::vector<double> values;
    std::vector<double> failures;
    for (const Point &point : points) {
        const auto index = static_cast<double>(timeline.indexOf(point.commit).value());
        if (point.status == Status::Failed)
            failures.push_back(index);
        if (!point.ok())
            continue;
        if (stretches.empty() || stretches.back() != index)
            stretches.insert(stretches.end(), {index, index});
        ++stretches.back();
        values.push_back(series.kind == Kind::Exact ? point.value / unit.size
                                                    : rounded(point.value / unit.size));
    }
    json.field("metric", series.key.metric);
    json.field("unit", unit.name);
    json.field("is_exact", series.kind == Kind::Exact);
    // Each pair of numbers is a half-open range of commit indices. `values` has one value for each
    // commit in those ranges, in order.
    json.numbers("stretches", stretches);
    json.numbers("values", values);
    json.numbers("failures", failures);
    json.list("findings", [&] {
        for (const Finding *finding : m_findings[series.id]) {
            json.entry([&] {
                writeChange(json, *finding);
                json.field("type", formatType(*finding));
                json.field("values",
                           formatTransition(finding->before, finding->after, finding->unit));
                json.field("previous", timeline.indexOf(finding->previousCommit));
                json.field("commit", timeline.indexOf(finding->commit));
            });
        }
    });
}

std::string SiteData::model(std::size_t index, const PointsOf &pointsOf)
{
    Line line{index};
    const auto writeMachine = [&](JsonWriter &json, const ModelOnMachine &machine) {
        for (const std::size_t number : machine.series) {
            const Series &series = m_catalog.series[number];
            std::vector<Point> points = pointsOf(series.id);
            while (!points.empty() && !m_catalog.timeline.at(points.back().commit).onMain())
                points.pop_back();
            json.entry([&] { writeSeries(json, series, points); });
            // The findings are sorted worst first, so the lowest address is the worst.
            const std::vector<const Finding *> &findings = m_findings[series.id];
            const Finding *worst = !findings.empty() && findings.front()->isOpenRegression()
                                       ? findings.front()
                                       : nullptr;
            if (!line.series || (worst && (!line.worst || worst < line.worst)))
                line = {index, machine.machine, &series, worst, sparklineOf(points)};
        }
    };
    std::string text = jsonOf([&](JsonWriter &json) {
        json.list("machines", [&] {
            for (const ModelOnMachine &machine : m_catalog.models[index].machines) {
                json.entry([&] {
                    json.field("machine", machine.machine);
                    json.list("series", [&] { writeMachine(json, machine); });
                });
            }
        });
    });
    m_lines.push_back(std::move(line));
    return text;
}

void SiteData::writeLines(JsonWriter &json, std::span<const Line> lines) const
{
    json.list("models", [&] {
        for (const Line &line : lines) {
            json.entry([&] {
                json.field("name", m_catalog.models[line.model].benchmark);
                json.field("machine", line.machine);
                json.field("metric", line.series->key.metric);
                json.field("latest", line.series->latestValue
                                         ? formatValue(*line.series->latestValue, line.series->unit)
                                         : "");
                if (line.worst)
                    writeChange(json, *line.worst);
                json.numbers("sparkline", line.sparkline);
            });
        }
    });
}

std::string SiteData::models() const
{
    return jsonOf([&](JsonWriter &json) { writeLines(json, m_lines); });
}

std::string SiteData::commits() const
{
    return jsonOf([&](JsonWriter &json) {
        json.list("commits", [&] {
            for (const Commit &commit : m_catalog.timeline.mainLine()) {
                json.entry([&] {
                    json.field("name", shortName(commit.name));
                    json.field("subject", elided(commit.subject, 160));
                    json.field("date", commit.bestTime() ? isoDate(*commit.bestTime()) : "");
                    json.field("tags", joined(commit.tags, ", "));
                    json.field("url", commitAddress(m_settings.commitUrl, commit.name));
                });
            }
        });
    });
}

void SiteData::writeSummary(JsonWriter &json, const Incident &incident) const
{
    const Finding &worst = m_agenda.findings[incident.findings.front()];
    json.field("id", incident.id);
    writeChange(json, worst);
    json.field("is_open", incident.isOpen());
    json.field("models", elided(affectedModels(incident, m_agenda), 160));
    json.field("metrics", affectedMetrics(incident, m_agenda));
    json.field("machines", affectedMachines(incident, m_agenda));
    json.field("state", stateOf(incident, m_agenda));
    json.field("owner", ownerOf(incident, m_agenda));
    json.field("cause", nameOf(incident.cause.value()));
    json.field("culprit", elided(culpritOf(incident, m_catalog.timeline), 160));
}

std::string SiteData::incident(const Incident &incident) const
{
    return jsonOf([&](JsonWriter &json) {
        writeSummary(json, incident);
        json.field("previous", m_catalog.timeline.indexOf(incident.previousCommit));
        json.field("commit", m_catalog.timeline.indexOf(incident.commit));
        json.field("decision",
                   incident.ruling ? describe(m_agenda.decisions[*incident.ruling]) : "");
        json.field("why", plain(whyOf(incident.explanations, 2)));
        json.list("evidence", [&] {
            for (const Evidence &evidence : incident.evidence)
                json.entry(plain(evidence.reading));
        });
        json.field("suspect_count", incident.suspectCount);
        json.list("suspects", [&] {
            for (const Suspect &suspect : incident.suspects) {
                json.entry([&] {
                    json.field("name", shortName(suspect.commit.name));
                    json.field("subject", suspect.commit.subject);
                    json.field("url", commitAddress(m_settings.commitUrl, suspect.commit.name));
                    json.field("files", filesOf(suspect));
                });
            }
        });
        json.field("finding_count", incident.findings.size());
        json.list("findings", [&] {
            for (const std::size_t index :
                 std::span(incident.findings)
                     .first(std::min(incident.findings.size(), findingsOfIncident))) {
                const Finding &finding = m_agenda.findings[index];
                json.entry([&] {
                    writeChange(json, finding);
                    json.field("name", m_modelOf.at(finding.series).first);
                    json.field("machine", m_modelOf.at(finding.series).second);
                    json.field("metric", finding.key.metric);
                    json.field("values",
                               formatTransition(finding.before, finding.after, finding.unit));
                });
            }
        });
    });
}

std::string SiteData::overview(std::span<const Incident> incidents) const
{
    std::vector<Line> lines = m_lines;
    std::ranges::stable_sort(lines, {},
                             [](const Line &line) { return std::pair(!line.worst, line.worst); });
    lines.resize(std::min(lines.size(), modelsOnOverview));
    const Timeline &timeline = m_catalog.timeline;
    return jsonOf([&](JsonWriter &json) {
        json.field("name", m_settings.name);
        json.field("facts", fmt::format("{} · {} of the main line · written on {}",
                                        counted(m_catalog.series.size(), "series", "series"),
                                        counted(timeline.mainLine().size(), "measured commit"),
                                        isoDate(Time::now())));
        json.list("notices", [&] {
            if (m_settings.isSynthetic)
                json.entry(std::string_view(syntheticNotice));
            if (m_catalog.uncheckedRuns > 0)
                json.entry("Validation was skipped for " + counted(m_catalog.uncheckedRuns, "run")
                           + ".");
            if (timeline.order() != Order::Source)
                json.entry(plain(describe(timeline.order())));
        });
        json.field("model_count", m_lines.size());
        json.field("incident_count", m_agenda.incidents.size());
        json.field("open_count", std::ranges::count_if(m_agenda.incidents, &Incident::isOpen));
        json.list("incidents", [&] {
            for (const Incident &incident : incidents)
                json.entry([&] { writeSummary(json, incident); });
        });
        writeLines(json, lines);
    });
}

} // namespace benchtrail
