#pragma once

#include "model/answers/ProjectSettings.h"
#include "model/answers/Trends.h"
#include "model/triage/Agenda.h"
#include "views/shell/Context.h"
#include "views/shell/Live.h"
#include "views/table/Table.h"

#include <memory>
#include <optional>

namespace benchtrail {

/// A row for each model in scope on each machine, the most regressed first.
class ModelTable : public Table
{
public:
    enum class Style {
        /// A sparkline, the latest value and the change for latency, dispatches and size.
        Figures,
        /// A strip of the main metric over the commits, coloured by its change since the start.
        HeatMap
    };

    ModelTable(Context &context, const Live<ProjectSettings> &settings, const Live<Agenda> &agenda,
               const Live<Trends> &trends, Style style);

private:
    struct Contents;

    void refresh();
    void open(std::size_t row, std::optional<double> fraction);

    Context &m_context;
    const Live<ProjectSettings> &m_settings;
    const Live<Agenda> &m_agenda;
    const Live<Trends> &m_trends;
    Style m_style;
    std::shared_ptr<const Contents> m_contents;
};

} // namespace benchtrail
