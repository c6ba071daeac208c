#include "model/report/KernelJson.h"

#include "model/kernels/KernelNames.h"
#include "model/report/KernelSentences.h"
#include "model/statistics/Change.h"

namespace benchtrail {
namespace {

void writeText(JsonWriter &json, std::string_view key, const std::string &text)
{
    json.field(key, nullIfEmpty(text));
}

void writeKernel(JsonWriter &json, const Kernel &kernel)
{
    json.field("symbol", kernel.symbol);
    json.field("name", demangled(kernel.symbol));
    writeText(json, "target", kernel.target);
    writeFacts(json, kernel);
}

void writeKernel(JsonWriter &json, std::string_view key, const Kernel *kernel)
{
    if (kernel)
        json.object(key, [&] { writeKernel(json, *kernel); });
    else
        writeText(json, key, {});
}

void writeReasons(JsonWriter &json, std::span<const Reason> reasons)
{
    json.list("reasons", [&] {
        for (const Reason reason : reasons)
            json.entry(nameOf(reason));
    });
}

void writeChanges(JsonWriter &json, std::span<const Explanation> explanations, bool areChanged)
{
    for (const Explanation &explanation : explanations) {
        for (const KernelChange &change : explanation.changes) {
            if (change.reasons.empty() == areChanged)
                continue;
            json.entry([&] {
                writeText(json, "benchmark", explanation.place.benchmark);
                writeText(json, "machine", explanation.place.machine);
                writeKernel(json, "base", change.base);
                writeKernel(json, "head", change.head);
                json.field("worse", change.isWorse);
                json.field("share", explanation.shareOf(change));
                if (change.sharedKernel)
                    json.field("shared_kernel", change.sharedKernel->symbol);
                if (change.neighbour)
                    json.field("came_after", change.neighbour->symbol);
                writeReasons(json, change.reasons);
            });
        }
    }
}

void writeTotal(JsonWriter &json, std::string_view key, std::optional<double> base,
                std::optional<double> head)
{
    if (!base || !head)
        return;
    json.object(key, [&] {
        json.field("base", base);
        json.field("head", head);
        json.field("change", relativeChange(*base, *head));
    });
}

void writeSummary(JsonWriter &json, const Explanation &one)
{
    writeText(json, "benchmark", one.place.benchmark);
    writeText(json, "machine", one.place.machine);
    writeText(json, "base_commit", one.place.baseCommit);
    writeText(json, "head_commit", one.place.headCommit);
    json.field("origin", nameOf(one.head->origin));
    json.field("comparable", one.isComparable);
    json.texts("sentences", sentencesOf(one));
    if (!one.isComparable)
        return;
    json.field("share_of", descriptionOf(one.measure).name);
    if (one.isOfProfiles())
        writeTotal(json, "time", one.totalTimes().first, one.totalTimes().second);
    writeTotal(json, "dispatches", one.base->dispatchCount, one.head->dispatchCount);
    writeTotal(json, "size", one.base->fileSize, one.head->fileSize);
    json.list("size_rows", [&] {
        for (const SizeRow &row : sizeRowsOf(one)) {
            json.entry([&] {
                writeText(json, "symbol", row.change ? row.change->kernel().symbol : "");
                writeText(json, "target", row.change ? row.change->kernel().target : "");
                json.field("bytes", row.bytes);
            });
        }
    });
}

} // namespace

void writeFacts(JsonWriter &json, const Kernel &kernel)
{
    for (const FactDescription &fact : allFacts()) {
        if (kernel[fact.fact])
            json.field(fact.name, kernel[fact.fact]);
    }
    if (kernel.occupancyLimit != OccupancyLimit::None)
        json.field("occupancy_limit", nameOf(kernel.occupancyLimit));
}

void writeFields(JsonWriter &json, const KernelSide &side)
{
    json.list("kernels", [&] {
        for (const PlacedKernels &placed : side) {
            for (const Kernel &kernel : placed.set->kernels) {
                json.entry([&] {
                    writeKernel(json, kernel);
                    if (placed.commit.empty())
                        return;
                    writeText(json, "benchmark", placed.benchmark);
                    writeText(json, "machine", placed.machine);
                });
            }
        }
    });
}

void writeFields(JsonWriter &json, std::span<const Explanation> explanations)
{
    json.list("explanations", [&] {
        for (const Explanation &explanation : explanations)
            json.entry([&] { writeSummary(json, explanation); });
    });
    json.list("kernels", [&] {
        writeChanges(json, explanations, true);
        writeChanges(json, explanations, false);
    });
}

void writeChangedKernels(JsonWriter &json, std::span<const Explanation> explanations)
{
    json.list("kernels", [&] { writeChanges(json, explanations, true); });
}

void writeFields(JsonWriter &json, std::span<const KernelHistory> histories)
{
    json.list("steps", [&] {
        for (const KernelHistory &history : histories) {
            for (const KernelStep &step : history.steps) {
                json.entry([&] {
                    writeText(json, "benchmark", history.address.benchmark);
                    writeText(json, "machine", history.address.machine);
                    json.field("followed", history.address.symbol);
                    json.field("commit", step.commit.name);
                    writeKernel(json, "kernel", step.kernel ? &*step.kernel : nullptr);
                    writeReasons(json, step.reasons);
                });
            }
        }
    });
}

} // namespace benchtrail
