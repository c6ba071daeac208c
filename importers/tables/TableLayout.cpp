#include "importers/tables/TableLayout.h"

#include "importers/tables/ColumnTitles.h"
#include "model/base/Text.h"

#include <algorithm>

namespace benchtrail {
namespace {

ColumnUse useAfter(const ColumnSetting &setting, ColumnUse use, const TableHeader &header,
                   std::size_t column, bool namesBenchmark)
{
    const std::string &title = header.title(column);
    switch (setting.role) {
    case ColumnRole::Name:
        return {Use::Name};
    case ColumnRole::Parameter:
        return use.use == Use::Parameter ? use : uses::parameter(title);
    case ColumnRole::Output:
        return uses::output(title);
    case ColumnRole::Spread:
        return {Use::Spread};
    case ColumnRole::Result:
        break;
    }
    if (use.use != Use::Result) {
        const Measure measure = measureOf(header, column);
        use = {Use::Result, namesBenchmark ? measure.name : metricOf(measure), measure.unit};
    }
    if (!setting.unit.empty())
        use.unit = parseUnit(setting.unit);
    if (use.better == Better::None)
        use.better.reset();
    return use;
}

} // namespace

void RowReading::fail(std::string_view message)
{
    status = Status::Failed;
    outputs[tags::message] = message;
}

Column TableLayout::find(Use use) const
{
    const auto found = std::ranges::find(columns, use, &ColumnUse::use);
    return found == columns.end() ? Column() : static_cast<std::size_t>(found - columns.begin());
}

ColumnUse uses::parameter(std::string key, Spelling spelling)
{
    return {.use = Use::Parameter, .name = std::move(key), .spelling = spelling};
}

ColumnUse uses::result(std::string metric, std::string_view unit, std::optional<Better> better)
{
    return {Use::Result, std::move(metric), parseUnit(unit), better};
}

ColumnUse uses::output(std::string tag)
{
    return {Use::Output, std::move(tag)};
}

TableLayout declaredLayout(const InputTable &table, std::initializer_list<DeclaredColumn> declared,
                           const UndeclaredUse &undeclared)
{
    const TableHeader &header = table.header();
    std::vector<std::optional<ColumnUse>> found(header.size());
    std::size_t rank = 0;
    for (const auto &[title, use] : declared) {
        if (const Column column = table.column({keyOf(title)})) {
            ColumnUse &own = found[*column].emplace(use);
            own.rank = rank++;
            if (own.name.empty() && own.use != Use::Result)
                own.name = title;
        }
    }
    TableLayout layout;
    for (std::size_t column = 0; column < header.size(); ++column) {
        std::optional<ColumnUse> &use = found[column];
        if (!use) {
            use = undeclared ? undeclared(column) : std::nullopt;
            if (!use)
                use = placingUseOf(header, column);
            if (!use)
                use = useByTitle(header, column).value_or(uses::parameter(header.title(column)));
            use->rank = rank;
        }
        layout.columns.push_back(std::move(*use));
    }
    return layout;
}

const ColumnSetting *settingOf(const ColumnSettings &settings, const TableHeader &header,
                               std::size_t column)
{
    if (const auto exact = settings.find(header.title(column)); exact != settings.end())
        return &exact->second;
    for (const auto &[title, setting] : settings) {
        // Ignore case only if no column has exactly this title, since a table may have both b and
        // B.
        if (lowerCase(trimmed(title)) == lowerCase(header.title(column))
            && std::ranges::count(header.row.cells, title) == 0)
            return &setting;
    }
    return nullptr;
}

void applySettings(const ColumnSettings &settings, const TableHeader &header, TableLayout &layout)
{
    for (std::size_t column = 0; column < header.size(); ++column) {
        if (const ColumnSetting *setting = settingOf(settings, header, column))
            layout.columns[column] = useAfter(*setting, layout.columns[column], header, column,
                                              layout.hasColumnForEachBenchmark);
    }
}

} // namespace benchtrail
