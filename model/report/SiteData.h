#pragma once

#include "model/answers/ProjectSettings.h"
#include "model/report/JsonWriter.h"
#include "model/results/Catalog.h"
#include "model/results/Point.h"
#include "model/triage/Agenda.h"

#include <functional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace benchtrail {

/// Produces the JSON files that resources/site/site.js displays.
class SiteData
{
public:
    using PointsOf = std::function<std::vector<Point>(SeriesId)>;

    /// The three arguments must outlive this object.
    SiteData(const ProjectSettings &settings, const Catalog &catalog, const Agenda &agenda);

    /// Call model() for every model, in order, before calling models() or overview().
    std::string model(std::size_t index, const PointsOf &pointsOf);
    std::string models() const;
    std::string commits() const;
    /// The incidents passed to these two must have their suspects and evidence filled in.
    std::string incident(const Incident &incident) const;
    std::string overview(std::span<const Incident> incidents) const;

private:
    /// A model's row in a list. It shows the model's worst open regression, or else its main
    /// series.
    struct Line
    {
        std::size_t model = 0;
        std::string machine;
        const Series *series = nullptr;
        const Finding *worst = nullptr;
        std::vector<double> sparkline;
    };

    void writeLines(JsonWriter &json, std::span<const Line> lines) const;
    void writeSeries(JsonWriter &json, const Series &series, std::span<const Point> points);
    void writeSummary(JsonWriter &json, const Incident &incident) const;

    const ProjectSettings &m_settings;
    const Catalog &m_catalog;
    const Agenda &m_agenda;
    std::unordered_map<SeriesId, std::vector<const Finding *>> m_findings;
    /// The benchmark and machine of the first model that shows each series.
    std::unordered_map<SeriesId, std::pair<std::string, std::string>> m_modelOf;
    std::vector<Line> m_lines;
};

} // namespace benchtrail
