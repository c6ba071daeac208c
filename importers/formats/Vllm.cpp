// What vLLM's serve, throughput and latency benchmarks save: one flat object for each run.

#include "importers/Format.h"
#include "importers/tables/ColumnContents.h"
#include "importers/tables/ColumnTitles.h"
#include "importers/tables/Records.h"
#include "importers/tables/TableReader.h"
#include "model/base/Text.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

bool recognises(const ResultFile &file)
{
    const std::optional<Json> root = file.json();
    const std::optional<Json> first = root && root->is(JsonType::Array) ? root->first() : root;
    return first
           && ((first->find("request_throughput") && first->find("completed"))
               || (first->find("requests_per_second") && first->find("elapsed_time"))
               || (first->find("avg_latency") && first->find("latencies")));
}

/// vLLM writes the keys of --metadata before the results, so unknown keys there may be parameters.
/// An unknown key after the results is more likely a total.
std::optional<ColumnUse> useOf(const TableHeader &header, std::size_t column)
{
    const std::string &title = header.title(column);
    if (title.starts_with("std_"))
        return ColumnUse{Use::Spread};
    if (title.ends_with("_ms"))
        return uses::result(title.substr(0, title.size() - 3), "ms");
    if (title.ends_with("_throughput") || title.ends_with("_goodput"))
        return uses::result(title, title.starts_with("request") ? "1/s" : "tokens/s");
    if (title.starts_with("total_") || title.starts_with("spec_decode_") || title == "failed"
        || title == "rtfx" || title == "max_output_tokens_per_s"
        || title == "max_concurrent_requests")
        return uses::output(title);
    if (column > header.find({"duration", "elapsedtime", "avglatency"})
        && !placingUseOf(header, column))
        return ColumnUse{Use::Unused};
    return std::nullopt;
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    using namespace uses;
    Records records(file);
    for (const Json &record : file.requireJson().itemsOrSelf()) {
        records.begin(record.offset());
        records.setMembers(record);
        if (std::string date = record.textOf("date"); date.size() == 15 && date[8] == '-')
            records.set("date", date.replace(8, 1, "_")); // YYYYMMDD-HHMMSS
    }
    InputTable table = records.take();
    TableLayout layout =
        declaredLayout(table,
                       {{"model_id", Use::Name},
                        {"backend", parameter()},
                        {"label", parameter()},
                        {"num_prompts", parameter()},
                        {"num_requests", parameter()},
                        {"request_rate", parameter()},
                        {"burstiness", parameter()},
                        {"max_concurrency", parameter()},
                        {"endpoint_type", output()},
                        {"tokenizer_id", output()},
                        {"completed", output()},
                        {"duration", output()},
                        {"elapsed_time", result(metrics::latency, "s")},
                        {"avg_latency", result(metrics::latency, "s")},
                        {"tokens_per_second", result(metrics::throughput, "tokens/s")},
                        {"requests_per_second", result("request_throughput", "1/s")}},
                       [&](std::size_t column) { return useOf(table.header(), column); });
    layout.run.isNamedByFile = true;
    std::vector<DoubtfulColumn> doubts;
    for (std::size_t column = 0; column < layout.columns.size(); ++column) {
        if (layout.columns[column].use == Use::Unused)
            doubts.push_back({column});
    }
    settleDoubts(table, std::move(doubts), file.columnSettings, layout);
    const Column asked = table.column({"numprompts"});
    const Column completed = table.column({"completed"});
    layout.adjust = [&](const TableRow &row, RowReading &reading) {
        const std::optional<double> done = parseNumber(row.text(completed));
        const double all = parseNumber(row.text(asked)).value_or(1);
        if (!done || *done >= all)
            return;
        // A server that drops requests serves the others faster, so its numbers look too good.
        const std::string message = fmt::format("only {} of {} requests completed", *done, all);
        if (2 * *done < all) {
            reading.fail(message);
        } else {
            reading.outputs[tags::flag] = message;
            warnings.add("flagged values", file.describe(row.offset(), message));
        }
    };
    return readTable(file, table, std::move(layout), warnings);
}

} // namespace

extern const Format vllmFormat = {"vllm", recognises, read, FormatKind::Table};

} // namespace benchtrail
