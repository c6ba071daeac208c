// PyTorch's benchmark records, version 3: one object, a list, or lines of either.

#include "importers/Format.h"
#include "importers/tables/ColumnTitles.h"
#include "importers/tables/Records.h"
#include "importers/tables/TableReader.h"
#include "importers/text/JsonTags.h"
#include "model/base/Text.h"

#include <algorithm>
#include <map>

namespace benchtrail {
namespace {

bool recognises(const ResultFile &file)
{
    const std::optional<Json> root = file.json();
    const std::optional<Json> first = root && root->is(JsonType::Array) ? root->first() : root;
    return first && first->has("benchmark", JsonType::Object)
           && first->has("metric", JsonType::Object);
}

/// Adds a column for each key of extra_info. The prefix "extra:" keeps them apart from the record's
/// own columns.
void setExtraInfo(const Json &part, Records &records)
{
    if (!part.has("extra_info", JsonType::Object))
        return;
    std::map<std::string, std::string> settings;
    const std::function<void(const Json &, const std::string &)> add = [&](const Json &json,
                                                                           const std::string &key) {
        if (json.is(JsonType::Object)) {
            for (const Json member : json.members())
                add(member, key.empty() ? std::string(member.key())
                                        : key + "." + std::string(member.key()));
        } else if (json.is(JsonType::Array)) {
            for (const Json item : json.items())
                add(item, key);
        } else if (!json.is(JsonType::Null) && key != "description") {
            std::string &value = settings[key];
            value.append(value.empty() ? "" : ",").append(json.spelling());
        }
    };
    add(part.at("extra_info"), "");
    for (const auto &[key, value] : settings)
        records.set("extra:" + key, value);
}

std::optional<Json> runnerOf(const Json &record)
{
    return record.find("runners") ? record.at("runners").first() : std::nullopt;
}

void addRecord(const Json &record, Records &records)
{
    const Json benchmark = record.at("benchmark");
    const Json metric = record.at("metric");
    const std::optional<Json> model = record.find("model");
    const std::optional<Json> runner = runnerOf(record);
    // A record may hold a verdict in words, such as that of an accuracy test, and no numbers.
    for (const Json &value : metric.find("benchmark_values")
                                 ? metric.at("benchmark_values").toVector()
                                 : std::vector<Json>()) {
        records.begin(value.offset());
        records.set("benchmark", benchmark.textOf("name"));
        records.set("model", model ? model->textOf("name") : "");
        records.set("backend", model ? model->textOf("backend") : "");
        records.set("mode", benchmark.textOf("mode"));
        records.set("dtype", benchmark.textOf("dtype"));
        records.set("machine", runner ? runner->textOf("name") : "");
        records.set("commit", record.textOf("head_sha"));
        records.set("metric", metric.at("name").text());
        records.set("value", value.spelling());
        setExtraInfo(benchmark, records);
        setExtraInfo(metric, records);
    }
}

/// A unit appears only in the metric's name: "peak_mem(mb)".
void describeMetric(const std::string &title, ColumnUse &use)
{
    const Measure measure = measureOf(TableHeader({{title}}, ','), 0);
    use.name = metricOf(measure);
    use.unit = measure.unit;
    if (title.ends_with("instruction_count")) {
        use.unit = {units::count};
        use.better = Better::Lower;
    } else if (contains(title, "speedup")) {
        use.better = Better::Higher;
    }
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    using namespace uses;
    Records records(file);
    const Json root = file.requireJson();
    std::map<std::string, Tags> tagsOfMachine;
    for (const Json &record : root.itemsOrSelf()) {
        addRecord(record, records);
        if (const std::optional<Json> runner = runnerOf(record))
            keepAsTags(runner, {"cpu_info", "cpu_count", "gpu_info", "gpu_count"},
                       tagsOfMachine[runner->textOf("name")]);
    }
    if (records.empty())
        return {};
    InputTable table = records.take();
    const TableHeader &header = table.header();
    TableLayout layout = declaredLayout(
        table,
        {{"benchmark", Use::Name},
         {"model", Use::Name},
         {"backend", parameter()},
         {"mode", parameter()},
         {"dtype", parameter()},
         {"machine", Use::Machine},
         {"commit", Use::Commit},
         {"metric", Use::Unused},
         {"value", result("")}},
        [&](std::size_t column) {
            return parameter(header.title(column).substr(std::string_view("extra:").size()));
        });
    const Column metric = table.column({"metric"});
    layout.identity = {metric};
    layout.adjust = [metric](const TableRow &row, RowReading &reading) {
        if (reading.family.ends_with('/'))
            reading.family.pop_back();
        // Sort the parameters, since the order of the columns depends on which record had each
        // first.
        std::ranges::sort(reading.parameters, {}, [](const RowParameter &one) {
            return std::tie(one.parameter.key, one.parameter.value);
        });
        for (RowResult &value : reading.results)
            describeMetric(std::string(row.text(metric)), value.use);
    };
    std::vector<Run> runs = readTable(file, table, std::move(layout), warnings);
    for (Run &run : runs)
        run.tags = tagsOfMachine[run.machine];
    return runs;
}

} // namespace

extern const Format pytorchV3Format = {"pytorch-v3", recognises, read, FormatKind::Table};

} // namespace benchtrail
