// What llama.cpp's llama-bench prints: Markdown, CSV, JSON, JSON lines or SQL.

#include "importers/Format.h"
#include "importers/tables/Records.h"
#include "importers/tables/TableReader.h"
#include "model/base/Pattern.h"
#include "model/base/Text.h"

#include <algorithm>
#include <map>
#include <span>

namespace benchtrail {
namespace {

const ColumnKeys csvKeys = {"modeltype", "avgts"};

bool isMarkdownHeader(std::string_view line)
{
    return trimmed(line).starts_with("| model") && contains(line, " t/s |");
}

bool isInsert(std::string_view line)
{
    return line.starts_with("INSERT INTO ") && contains(line, "avg_ts");
}

bool recognises(const ResultFile &file)
{
    const std::optional<Json> root = file.json();
    const std::optional<Json> first = root && root->is(JsonType::Array) ? root->first() : root;
    return (first && first->find("model_type") && first->find("avg_ts")) || file.findHeader(csvKeys)
           || (file.mayBeLog() && (contains(file.text, " t/s |") || contains(file.text, "avg_ts"))
               && std::ranges::any_of(linesOf(file), [](std::string_view line) {
                      return isMarkdownHeader(line) || isInsert(line);
                  }));
}

/// Each sample becomes a row.
void addJson(const Json &test, Records &records)
{
    const auto samplesOf = [&](const char *key) {
        return test.has(key, JsonType::Array) ? test.at(key).toVector() : std::vector<Json>();
    };
    const std::vector<Json> times = samplesOf("samples_ns");
    const std::vector<Json> rates = samplesOf("samples_ts");
    for (std::size_t i = 0; i < std::max({times.size(), rates.size(), std::size_t{1}}); ++i) {
        records.begin(test.offset());
        records.setMembers(test);
        if (i > 0 || !times.empty())
            records.set("avg_ns", i < times.size() ? times[i].spelling() : "");
        if (i > 0 || !rates.empty())
            records.set("avg_ts", i < rates.size() ? rates[i].spelling() : "");
    }
}

void addInsert(const ResultFile &file, std::string_view line, Records &records)
{
    static const Pattern insert(R"(^INSERT INTO \w+ \(([^)]*)\) VALUES \('(.*)'\);)");
    const Pattern::Groups found = insert.find(line);
    if (found.empty())
        file.fail(file.offsetOf(line), "this INSERT is cut off");
    records.begin(file.offsetOf(line));
    std::string_view values = found[2];
    for (const std::string_view title : split(found[1], ',')) {
        const std::size_t end = std::min(values.find("', '"), values.size());
        records.set(trimmed(title), values.substr(0, end));
        values.remove_prefix(std::min(end + 4, values.size()));
    }
}

void addMarkdownRow(const ResultFile &file, std::span<const std::string_view> titles,
                    std::string_view line, Records &records)
{
    static const Pattern test(R"(^(?:pp ?(\d+))?\+?(?:tg ?(\d+))?(?: @ d(\d+))?$)");
    const std::vector<std::string_view> cells = split(trimmed(line), '|');
    if (cells.size() != titles.size())
        file.fail(file.offsetOf(line), "this row is cut off; did the run crash?");
    records.begin(file.offsetOf(line));
    for (std::size_t column = 1; column + 1 < cells.size(); ++column) {
        const std::string_view title = trimmed(titles[column]);
        const std::string_view cell = trimmed(cells[column]);
        const Pattern::Groups lengths = title == "test" ? test.find(cell) : Pattern::Groups();
        if (!lengths.empty()) {
            records.set("test", cell);
            records.set("n_prompt", lengths[1].empty() ? "0" : lengths[1]);
            records.set("n_gen", lengths[2].empty() ? "0" : lengths[2]);
            records.set("n_depth", lengths[3].empty() ? "0" : lengths[3]);
        } else if (title == "t/s") {
            records.set("avg_ts", cell.substr(0, cell.find(' ')));
        } else {
            records.set(title == "model" ? "model_type" : title, cell);
        }
    }
}

/// Reads Markdown and SQL output. The device is printed above a table, and the build below it.
void addText(const ResultFile &file, Records &records)
{
    static const Pattern device(R"(^\s*(?:Device 0: ([^,]+),|ggml_vulkan: 0 = (.+?) \|))");
    static const Pattern build(R"(^build: ([0-9a-f]{7,40}) \()");
    const std::vector<std::string_view> lines = linesOf(file);
    std::vector<std::string> commits(lines.size() + 1);
    for (std::size_t i = lines.size(); i-- > 0;) {
        const Pattern::Groups found =
            lines[i].starts_with("build") ? build.find(lines[i]) : Pattern::Groups();
        commits[i] = found.empty() ? commits[i + 1] : found[1];
    }
    std::vector<std::string_view> titles;
    std::string gpu;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::string_view line = trimmed(lines[i]);
        if (isInsert(line)) {
            addInsert(file, line, records);
        } else if (isMarkdownHeader(line)) {
            titles = split(line, '|');
        } else if (!titles.empty() && line.starts_with('|')
                   && line.find_first_not_of("|-: ") != std::string_view::npos) {
            addMarkdownRow(file, titles, line, records);
            records.set("gpu_info", gpu);
            records.set("build_commit", commits[i]);
        } else if (const Pattern::Groups found = device.find(line); !found.empty()) {
            gpu = found[1] + found[2];
        }
    }
}

InputTable tableOf(const ResultFile &file)
{
    if (const TableHeader *header = file.findHeader(csvKeys);
        header && !contains(header->title(0), "INSERT"))
        return {file, *header};
    Records records(file);
    if (const std::optional<Json> root = file.json()) {
        for (const Json &test : root->itemsOrSelf())
            addJson(test, records);
    } else {
        addText(file, records);
    }
    if (records.empty())
        file.fail(0,
                  file.jsonFault().empty()
                      ? "there is no table with the columns model and t/s, and no test with avg_ts"
                      : "its JSON is damaged");
    return records.take();
}

/// New versions of llama-bench keep adding settings, so a name holds only those that differ from
/// their defaults.
bool isAtDefault(const Parameter &setting)
{
    static const std::map<std::string, std::string> defaults = {
        {"n_batch", "2048"}, {"n_ubatch", "512"}, {"cpu_mask", "0x0"},     {"poll", "50"},
        {"type_k", "f16"},   {"type_v", "f16"},   {"split_mode", "layer"}, {"devices", "auto"},
        {"use_mmap", "1"},   {"mmap", "1"}};
    const auto listed = defaults.find(setting.key);
    return listed == defaults.end() ? setting.value == "0" || setting.value == "none"
                                    : setting.value == listed->second;
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    using namespace uses;
    InputTable table = tableOf(file);
    const TableHeader &header = table.header();
    const Spelling ofLengths = header.find({"test"}) ? Spelling::Hidden : Spelling::KeyAndValue;
    TableLayout layout = declaredLayout(
        table,
        {{"model_type", Use::Name},
         {"test", parameter()},
         {"n_prompt", parameter("", ofLengths)},
         {"n_gen", parameter("", ofLengths)},
         {"n_depth", parameter("", ofLengths)},
         {"avg_ns", result(metrics::latency, "ns")},
         {"avg_ts", result(metrics::throughput, "tokens/s")},
         {"stddev_ns", Use::Spread},
         {"stddev_ts", Use::Spread},
         {"build_commit", Use::Commit},
         {"build_number", output()},
         {"test_time", Use::Date},
         {"gpu_info", Use::Unused},
         {"cpu_info", Use::Unused}},
        [&](std::size_t column) { return parameter(lowerCase(header.title(column))); });
    const Column gpu = table.column({"gpuinfo"});
    const Column cpu = table.column({"cpuinfo"});
    layout.required = {table.column({"avgts"})};
    layout.identity = {gpu, cpu};
    std::map<std::string, Tags> tagsOfMachine;
    layout.adjust = [&](const TableRow &row, RowReading &reading) {
        reading.machine = row.text(row.text(gpu).empty() ? cpu : gpu);
        tagsOfMachine[reading.machine] = {{tags::gpu, std::string(row.text(gpu))},
                                          {tags::cpu, std::string(row.text(cpu))}};
        for (auto &[setting, spelling] : reading.parameters) {
            // JSON has true where CSV has 1.
            const std::string word = lowerCase(setting.value);
            setting.value = word == "true" ? "1" : word == "false" ? "0" : setting.value;
            if (setting.key == "model_filename") // its folder differs from runner to runner
                setting.value.erase(0, setting.value.find_last_of("/\\") + 1);
            if (isAtDefault(setting))
                spelling = Spelling::Hidden;
        }
    };
    std::vector<Run> runs = readTable(file, table, std::move(layout), warnings);
    for (Run &run : runs) {
        run.tags = tagsOfMachine[run.machine];
        if (run.commit.name == "unknown") // it was built outside a checkout
            run.commit.name.clear();
    }
    return runs;
}

} // namespace

extern const Format llamaBenchFormat = {"llama-bench", recognises, read, FormatKind::Table};

} // namespace benchtrail
