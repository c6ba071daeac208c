// Liger Kernel's all_benchmark_data.csv: a row for each kernel, provider, mode, metric and x.

#include "importers/Format.h"
#include "importers/tables/TableReader.h"
#include "model/base/Error.h"
#include "model/base/Text.h"

#include <map>

namespace benchtrail {
namespace {

const ColumnKeys keys = {"kernelname", "kernelprovider", "metricname", "xvalue", "yvalue50"};

bool recognises(const ResultFile &file)
{
    return file.findHeader(keys) != nullptr;
}

/// Adds the settings that one cell holds as a JSON object. They are sorted by key, since the
/// object's order has no meaning.
void addSettings(std::string_view cell, std::vector<RowParameter> &parameters)
{
    std::map<std::string, std::string> settings;
    const FileText text{"", std::string(cell)};
    try {
        const JsonDocument document(text, 0);
        for (const Json member : document.root().members()) {
            std::string value(member.spelling());
            for (const Json &item :
                 member.is(JsonType::Array) ? member.toVector() : std::vector<Json>())
                value.append(value.empty() ? "" : "x").append(item.spelling());
            // A more deeply nested value is kept as its JSON text.
            if (member.is(JsonType::Object) || (member.first() && member.first()->first()))
                value = member.source().substr(0, member.source().find_last_of("]}") + 1);
            settings.emplace(member.key(), std::move(value));
        }
    } catch (const InputError &) {
        settings = {{"config", text.text}};
    }
    for (const auto &[key, value] : settings) {
        if (!value.empty())
            parameters.push_back({{key, value}});
    }
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    using namespace uses;
    InputTable table = file.requireTable(keys);
    TableLayout layout = declaredLayout(table, {{"kernel_name", Use::Name},
                                                {"kernel_provider", parameter("provider")},
                                                {"kernel_operation_mode", parameter("mode")},
                                                {"y_value_50", result("")},
                                                {"y_value_20", Use::Spread},
                                                {"y_value_80", Use::Spread},
                                                {"metric_name", Use::Unused},
                                                {"metric_unit", Use::Unit},
                                                {"x_name", Use::Unused},
                                                {"x_label", Use::Unused},
                                                {"x_value", Use::Unused},
                                                {"extra_benchmark_config_str", Use::Unused},
                                                {"gpu_name", Use::Machine},
                                                {"timestamp", Use::Date},
                                                {"liger_version", output()}});
    const Column metric = table.column({"metricname"});
    const Column unit = table.column({"metricunit"});
    const Column xName = table.column({"xname"});
    const Column xValue = table.column({"xvalue"});
    const Column settings = table.column({"extrabenchmarkconfigstr"});
    layout.adjust = [&](const TableRow &row, RowReading &reading) {
        reading.parameters.push_back(
            {{std::string(row.text(xName)), plainParameter(row.text(xValue))}});
        addSettings(row.text(settings), reading.parameters);
        const std::string name = lowerCase(row.text(metric));
        for (RowResult &median : reading.results) {
            median.use.name = name == "speed"    ? metrics::latency
                              : name == "memory" ? "peak_memory"
                                                 : name;
            if (name == "memory" && lowerCase(row.text(unit)) == "mb") // Liger means 2^20
                median.use.unit = parseUnit("MiB");
            if (lowerCase(median.cell) == "nan")
                median.status = Status::Failed;
        }
    };
    return readTable(file, table, std::move(layout), warnings);
}

} // namespace

extern const Format ligerFormat = {"liger", recognises, read, FormatKind::Table};

} // namespace benchtrail
