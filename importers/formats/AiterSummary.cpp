// The summary of one of AITER's op tests: a shape, then "ck us", "ck TFLOPS" and so on for each
// back end.

#include "importers/Format.h"
#include "importers/tables/ColumnTitles.h"
#include "importers/tables/TableReader.h"
#include "model/base/Text.h"

#include <algorithm>

namespace benchtrail {
namespace {

struct BackendColumn
{
    std::string backend;
    std::string measure;
};

BackendColumn splitTitle(const std::string &title)
{
    const std::size_t space = title.rfind(' ');
    if (space == std::string::npos)
        return {};
    return {lowerCase(title.substr(0, space)), lowerCase(title.substr(space + 1))};
}

bool isSummary(const TableHeader &header)
{
    if (header.find(benchmarkKeys) || header.find(commitKeys) || header.find(dateKeys))
        return false;
    return std::ranges::any_of(header.row.cells, [&](const std::string &title) {
        const BackendColumn column = splitTitle(title);
        const std::string key = column.measure == "us" ? keyOf(column.backend) : "";
        return !key.empty() && header.find({key + "tflops", key + "tbs", key + "err"});
    });
}

bool recognises(const ResultFile &file)
{
    return std::ranges::any_of(file.headers(), isSummary);
}

std::optional<ColumnUse> useOf(const std::string &title)
{
    const auto [backend, measure] = splitTitle(title);
    if (measure == "err")
        return uses::output(title);
    if (isKnown(parseUnit(measure))) {
        ColumnUse use = uses::result("", measure);
        use.implementation = backend;
        return use;
    }
    // The ratio of two back ends' times says nothing of whether either got worse.
    if (contains(title, "/") && !isKnown(parseUnit(title)))
        return uses::result(lowerCase(title), "", Better::None);
    return std::nullopt;
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    using namespace uses;
    const auto header = std::ranges::find_if(file.headers(), isSummary);
    if (header == file.headers().end())
        file.fail(0, R"(there is no header with columns such as "ck us" and "ck TFLOPS")");
    InputTable table(file, *header);
    TableLayout layout = declaredLayout(
        table, {{"dtype", parameter()}, {"m", parameter()}, {"n", parameter()}, {"k", parameter()}},
        [&](std::size_t column) { return useOf(header->title(column)); });
    layout.run.isNamedByFile = true;
    layout.adjust = [](const TableRow &, RowReading &reading) {
        for (RowResult &result : reading.results) {
            if (lowerCase(result.cell) == "nan") // the back end has no kernel for this shape
                result.status = Status::Skipped;
        }
    };
    return readTable(file, table, std::move(layout), warnings);
}

} // namespace

extern const Format aiterSummaryFormat = {"aiter-summary", recognises, read, FormatKind::Table};

} // namespace benchtrail
