// The CSV of FlyDSL's all-reduce test: a row for each rank, and one for them all.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "model/base/Text.h"

#include <fmt/format.h>

namespace benchtrail {
namespace {

const ColumnKeys keys = {"rank", "shape", "dtype", "avgtimeus"};

bool recognises(const ResultFile &file)
{
    return file.findHeader(keys) != nullptr;
}

std::vector<Run> read(const ResultFile &file, Warnings & /*warnings*/)
{
    InputTable table = file.requireTable(keys);
    const Column rank = table.column({"rank"});
    const Column time = table.column({"avgtimeus"});
    const Column kernel = table.column({"kernelname"});
    const Column shape = table.column({"shape"});
    const Column type = table.column({"dtype"});
    const Column ranks = table.column({"worldsize"});
    const Column mode = table.column({"mode"});
    ResultList aggregates;
    ResultList ofRanks;
    table.forEachRow(
        {.numbers = {time, table.column({"maxerror"})},
         .required = {rank, shape, type, time},
         .identity = {shape, type, ranks, mode}},
        [&](const TableRow &row) {
            std::string benchmark = fmt::format("allreduce/{}/{}", row.text(shape), row.text(type));
            if (!row.text(ranks).empty())
                benchmark += fmt::format("/world_size={}", row.text(ranks));
            if (!row.text(mode).empty())
                benchmark += fmt::format("/{}", row.text(mode));
            ResultList &results = lowerCase(row.text(rank)) == "aggregate" ? aggregates : ofRanks;
            Family family{"allreduce"};
            for (const Column column : {shape, type, ranks, mode}) {
                if (!row.text(column).empty())
                    family.parameters.push_back(
                        {lowerCase(table.header().title(*column)), std::string(row.text(column))});
            }
            results.setFamily(std::make_shared<const Family>(std::move(family)));
            const double seconds = row.text(time).empty() ? 0 : row.value(time, parseUnit("us"));
            if (seconds > 0)
                results.add(benchmark, metrics::latency, {units::seconds}, seconds).tags["kernel"] =
                    row.text(kernel);
            else // also NaN
                results.add(benchmark, metrics::latency, {units::seconds},
                            parseStatus(row.text(kernel)) == Status::Skipped ? Status::Skipped
                                                                             : Status::Failed);
        });
    std::vector<Run> runs = runOf(aggregates);
    return runs.empty() ? runOf(ofRanks) : runs;
}

} // namespace

extern const Format flyDslAllReduceFormat = {"flydsl-allreduce", recognises, read};

} // namespace benchtrail
