// The CSV of Tensile's client: a row for each problem size, and a column of GFLOPS for each kernel.
// The first column is titled GFlops, but holds the problem's index.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {
namespace {

const ColumnKeys keys = {"sizei", "totalflops"};

struct Columns
{
    explicit Columns(const TableHeader &header)
    {
        for (std::size_t column = 0; column < header.size(); ++column) {
            const std::string &key = header.keys[column];
            if (key.starts_with("size"))
                sizes.push_back(column);
            else if (key.size() == 3 && key.starts_with("ld"))
                leadingDimensions.push_back(column);
            else if (contains(key, "cij")) // a kernel's name spells the indices of its output
                kernels.emplace_back(column);
        }
        const auto keyOf = [&](std::size_t column) { return header.keys[column]; };
        std::ranges::sort(sizes, {}, keyOf);
        std::ranges::sort(leadingDimensions, {}, keyOf);
        // The set of kernels varies between runs, but the problem type that starts their names does
        // not. So the type names the benchmark.
        const std::string kernel = kernels.empty() ? "" : header.title(*kernels[0]);
        const std::size_t end = kernel.find("_MT");
        // A custom kernel's name has a prefix before the problem type.
        const std::size_t start = kernel.find("Cij");
        problemType =
            end == std::string::npos || start > end ? "tensile" : kernel.substr(start, end - start);
    }

    std::vector<std::size_t> sizes;
    std::vector<std::size_t> leadingDimensions;
    std::vector<Column> kernels;
    std::string problemType;
};

std::string nameOfProblem(const TableHeader &header, const Columns &columns, const TableRow &row)
{
    std::vector<std::string> sizes;
    sizes.reserve(columns.sizes.size());
    for (const std::size_t column : columns.sizes)
        sizes.push_back(fmt::format("{}", row.value(column)));
    std::string name = fmt::format("{}/{}", columns.problemType, joined(sizes, "x"));
    for (const std::size_t column : columns.leadingDimensions) {
        const std::string length = fmt::format("{}", row.value(column));
        if (std::ranges::count(sizes, length) == 0)
            name += fmt::format(" {}={}", header.keys[column], length);
    }
    return name;
}

StatedFamily familyOfProblem(const TableHeader &header, const Columns &columns, const TableRow &row)
{
    Family family{columns.problemType};
    for (const auto *group : {&columns.sizes, &columns.leadingDimensions}) {
        for (const std::size_t column : *group)
            family.parameters.push_back(
                {header.title(column), fmt::format("{}", row.value(column))});
    }
    return std::make_shared<const Family>(std::move(family));
}

bool recognises(const ResultFile &file)
{
    return file.findHeader(keys) != nullptr;
}

std::vector<Run> read(const ResultFile &file, Warnings & /*warnings*/)
{
    InputTable table = file.requireTable(keys);
    const TableHeader &header = table.header();
    const Columns columns(header);
    const Column winnerTime = table.column({"winnertimeus"});
    const char *metric = header.find({"gflopspercu"}) ? "throughput_per_cu" : metrics::throughput;
    std::vector<Column> rates = columns.kernels;
    rates.push_back(table.column({"winnergflops"}));
    if (columns.kernels.empty() && !rates.back())
        file.fail(header.row.offset,
                  "there is no column WinnerGFlops, and none of a kernel such as Cijk_Ailk_Bljk");
    ResultList results;
    const std::vector<Column> sizes(columns.sizes.begin(), columns.sizes.end());
    table.forEachRow(
        {.numbers = rates, .required = rates, .identity = sizes}, [&](const TableRow &row) {
            const std::string benchmark = nameOfProblem(header, columns, row);
            results.setFamily(familyOfProblem(header, columns, row));
            double best = 0; // -1 marks a kernel whose result was wrong
            Column winner;
            for (const Column column : rates) {
                if (const double rate =
                        row.text(column).empty() ? 0 : row.value(column, parseUnit("GFLOP/s"));
                    rate > best) {
                    best = rate;
                    winner = column;
                }
            }
            if (!winner) {
                results.add(benchmark, metric, {units::flopsPerSecond}, Status::Failed);
                return;
            }
            results.add(benchmark, metric, {units::flopsPerSecond}, best).tags["kernel"] =
                winner == rates.back() ? row.text(header.find({"winnername"}))
                                       : header.title(*winner);
            if (!row.text(winnerTime).empty())
                results.add(benchmark, metrics::latency, {units::seconds},
                            row.value(winnerTime, parseUnit("us")));
        });
    return runOf(results);
}

} // namespace

extern const Format tensileCsvFormat = {"tensile-csv", recognises, read};

} // namespace benchtrail
