// The JSON and the CSV of rocPRIM's primbench. Only the JSON names the algorithm.

#include "importers/Format.h"
#include "importers/tables/Records.h"
#include "importers/tables/TableReader.h"
#include "model/base/Text.h"

namespace benchtrail {
namespace {

const ColumnKeys keys = {"name", "bytespersecond", "noisepercent"};

bool isJson(const ResultFile &file)
{
    const std::optional<Json> root = file.json();
    return root && root->has("specializations", JsonType::Array)
           && root->has("context", JsonType::Object);
}

bool recognises(const ResultFile &file)
{
    return isJson(file) || file.findHeader(keys);
}

/// Parses a name such as "type: char, radix: 4". A comma within a type's brackets is not a
/// separator.
std::vector<RowParameter> parametersIn(std::string_view name)
{
    std::vector<RowParameter> parameters;
    for (const std::string_view part : split(name, ',')) {
        if (const std::size_t colon = part.find(": "); colon != std::string_view::npos)
            parameters.push_back({{std::string(trimmed(part.substr(0, colon))),
                                   std::string(trimmed(part.substr(colon + 1)))}});
        else if (!parameters.empty())
            parameters.back().parameter.value.append(",").append(part);
    }
    return parameters;
}

InputTable tableOfJson(const ResultFile &file)
{
    Records records(file);
    for (const Json entry : file.requireJson().at("specializations").items()) {
        records.begin(entry.offset());
        records.set("name", entry.at("name").text());
        for (const char *key : {"bytes_per_second", "items_per_second"})
            records.set(key, entry.labelOf(key));
    }
    return records.take();
}

void readContext(const Json &general, Run &run)
{
    if (const std::optional<Json> gpu = general.find("gpu")) {
        run.machine = run.tags[tags::gpu] = gpu->textOf("name");
        run.target = gpu->textOf("arch");
    }
    if (const std::optional<Json> date = general.find("date"))
        run.time = date->time();
    if (const std::optional<Json> backend = general.find("backend"))
        run.tags[tags::driver] = backend->textOf("driver_version");
    run.tags[tags::host] = general.textOf("host_name");
    run.tags["library_build_type"] = general.textOf("library_build_type");
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    using namespace uses;
    InputTable table = file.json() ? tableOfJson(file) : file.requireTable(keys);
    TableLayout layout =
        declaredLayout(table, {{"name", Use::Name},
                               {"bytes_per_second", result(metrics::bandwidth, "B/s")},
                               {"items_per_second", result(metrics::throughput, "1/s")},
                               {"gib_per_second", Use::Unused},
                               {"noise_timeout", Use::Unused},
                               {"noise_percent", Use::Spread}});
    layout.required = {table.column({"noisepercent"})};
    std::string algorithm;
    if (file.json()) {
        const Json general = file.requireJson().at("context").at("general");
        algorithm = general.textOf("algorithm");
        readContext(general, layout.run);
    }
    layout.adjust = [&](const TableRow &, RowReading &reading) {
        reading.benchmark = algorithm.empty() ? reading.family : algorithm + "/" + reading.family;
        for (const RowParameter &further : reading.parameters)
            reading.benchmark += "/" + further.parameter.key + "=" + further.parameter.value;
        const std::vector<RowParameter> inName = parametersIn(reading.family);
        reading.parameters.insert(reading.parameters.begin(), inName.begin(), inName.end());
        reading.family = algorithm.empty() ? "primbench" : algorithm;
    };
    return readTable(file, table, std::move(layout), warnings);
}

} // namespace

extern const Format primbenchFormat = {"primbench", recognises, read, FormatKind::Table};

} // namespace benchtrail
