#include "model/report/CollectionReport.h"
#include "model/report/JsonReport.h"
#include "model/report/JsonWriter.h"
#include "model/report/KernelJson.h"

namespace benchtrail {

namespace {

template <typename Item, typename Function>
void writeList(JsonWriter &json, std::string_view key, const std::vector<Item> &items,
               const Function &writeItem)
{
    json.list(key, [&] {
        for (const Item &item : items)
            json.entry([&] { writeItem(item); });
    });
}

void writePairs(JsonWriter &json, const AbResult &result)
{
    json.field("base", result.base.name);
    json.field("head", result.head.name);
    writeList(json, "rows", result.rows, [&](const PairedRow &row) { writeFields(json, row); });
}

void writeCulprits(JsonWriter &json, const std::vector<Commit> &culprits)
{
    json.field("commit",
               culprits.size() == 1 ? std::optional(culprits.front().name) : std::nullopt);
    writeList(json, "culprits", culprits, [&](const Commit &commit) {
        json.field("commit", commit.name);
        json.field("subject", commit.subject);
    });
}

void finish(JsonWriter &json, const std::vector<std::string> &warnings)
{
    json.texts("warnings", warnings);
    json.finish();
}

} // namespace

void writeFields(JsonWriter &json, const PairedRow &row)
{
    writeSeriesKey(json, row.key, row.unit);
    json.field("better", nameOf(row.better));
    json.field("kind", nameOf(row.kind));
    json.field("base", row.base);
    json.field("head", row.head);
    json.field("change", row.change);
    json.field("low", row.low);
    json.field("high", row.high);
    json.field("confidence", row.confidence);
    json.field("rounds", row.rounds);
    json.field("verdict", nameOf(row.verdict));
}

void writeJson(std::ostream &out, const CollectionOffer &offer,
               const std::vector<std::string> &warnings)
{
    JsonWriter json(out);
    writeList(json, "gpus", offer.gpus, [&](const Gpu &gpu) {
        json.field("index", gpu.index);
        json.field("name", gpu.name);
        json.field("target", gpu.target);
        json.field("pci", gpu.pciAddress);
        json.field("backend", gpu.backend);
        json.field("driver", gpu.driver);
        json.field("memory", gpu.memory);
    });
    json.field("why_no_gpu", offer.whyNoGpu);
    writeList(json, "suites", offer.suites, [&](const SuitePreview &suite) {
        json.field("name", suite.name);
        writeList(json, "benchmarks", suite.benchmarks,
                  [&](const SuitePreview::Benchmark &benchmark) {
                      json.field("name", benchmark.name);
                      json.field("summary", benchmark.summary);
                  });
        json.texts("commands", suite.commands);
    });
    finish(json, warnings);
}

void writeJson(std::ostream &out, const Collection &collection,
               const std::vector<std::string> &warnings)
{
    JsonWriter json(out);
    json.field("commit", nullIfEmpty(collection.commit));
    json.field("dirty", collection.isDirty);
    json.field("raw", collection.rawFolder);
    writeList(json, "results", collection.readings, [&](const Reading &reading) {
        const Point point = reading.samples.point();
        writeSeriesKey(json, reading.key, reading.unit);
        json.field("status", nameOf(point.status));
        json.field("value", point.ok() ? std::optional(point.value) : std::nullopt);
        json.field("samples", point.sampleCount);
        json.field("note", reading.note);
    });
    finish(json, warnings);
}

void writeJson(std::ostream &out, const AbResult &result, const std::vector<std::string> &warnings)
{
    JsonWriter json(out);
    writePairs(json, result);
    writeFields(json, std::span(result.explanations));
    finish(json, warnings);
}

void writeJson(std::ostream &out, const Bisection &bisection,
               const std::vector<std::string> &warnings)
{
    JsonWriter json(out);
    writeCulprits(json, bisection.culprits);
    writeList(json, "submodules", bisection.submodules, [&](const SubmoduleCulprits &inner) {
        json.field("path", inner.path);
        writeCulprits(json, inner.culprits);
        json.field("dropped", inner.isDropped);
        json.field("may_be_outer", inner.mayBeOuter);
    });
    json.field("compiled_only", bisection.wasCompiledOnly);
    writeFields(json, std::span(bisection.explanations));
    writePairs(json, bisection.ends);
    writeList(json, "steps", bisection.steps, [&](const BisectStep &step) {
        json.field("commit", step.commit);
        json.field("side", nameOf(step.side));
        json.field("change", step.change);
        json.field("uncertain", step.isUncertain);
        json.field("resumed", step.isResumed);
        json.field("submodule", nullIfEmpty(step.submodule));
    });
    finish(json, warnings);
}

} // namespace benchtrail
