#include "model/report/PublishedJson.h"

#include "model/base/Time.h"
#include "model/report/KernelJson.h"
#include "model/results/Point.h"

#include <optional>
#include <span>
#include <sstream>

namespace benchtrail {

namespace {

void writeTags(JsonWriter &json, const Tags &tags)
{
    if (tags.empty())
        return;
    json.object("tags", [&] {
        for (const auto &[key, value] : tags)
            json.field(key, value);
    });
}

void writeResult(JsonWriter &json, const Result &result)
{
    json.field("benchmark", result.benchmark);
    json.field("metric", result.metric);
    json.field("unit", result.unit);
    json.field("better", nameOf(result.better));
    json.field("kind", nameOf(result.kind));
    json.field("status", nameOf(result.samples.status));
    json.numbers("samples", result.samples.values);
    if (result.samples.failureCount > 0)
        json.field("failures", result.samples.failureCount);
    if (const std::optional<LastRetry> &retry = result.samples.lastRetry) {
        json.object("last_retry", [&] {
            json.field("value", retry->value);
            json.field("golden", retry->golden);
            json.field("tolerance", retry->tolerance);
        });
    }
    writeTags(json, result.tags);
    if (result.nameFit != NameFit::Exact)
        json.field("name_fit", nameOf(result.nameFit));
    if (!result.family)
        return;
    json.field("family", result.family->name);
    json.object("parameters", [&] {
        for (const auto &[key, value] : result.family->parameters)
            json.field(key, value);
    });
}

void writeResults(JsonWriter &json, std::span<const Result> results)
{
    json.list("results", [&] {
        for (const Result &result : results)
            json.entry([&] { writeResult(json, result); });
    });
}

void writeKernelSet(JsonWriter &json, const AttachedKernels &attached)
{
    json.field("benchmark", attached.benchmark);
    json.field("origin", nameOf(attached.set->origin));
    json.field("size", attached.set->fileSize);
    json.field("dispatches", attached.set->dispatchCount);
    json.list("kernels", [&] {
        for (const Kernel &kernel : attached.set->kernels) {
            json.entry([&] {
                json.field("symbol", kernel.symbol);
                json.field("target", kernel.target);
                writeFacts(json, kernel);
                if (kernel.file > 0)
                    json.field("file", kernel.file);
                // The digest is written as a string, since a JSON number cannot hold all 64 bits
                // exactly.
                json.field("code_digest", std::to_string(kernel.codeDigest));
            });
        }
    });
}

std::optional<std::string> timeText(std::optional<Time> time)
{
    return time ? std::optional(isoTime(*time)) : std::nullopt;
}

} // namespace

std::string publishedJson(const Run &run)
{
    std::ostringstream text;
    JsonWriter json(text);
    json.field("benchtrail", "run");
    json.field("fingerprint", run.fingerprint);
    if (!run.replaces.empty()) {
        json.list("replaces", [&] {
            for (const std::string &wrong : run.replaces)
                json.entry([&] { json.field("fingerprint", wrong); });
        });
    }
    json.object("commit", [&] {
        json.field("name", run.commit.name);
        json.field("subject", run.commit.subject);
        json.field("author", run.commit.author);
        json.field("time", timeText(run.commit.time));
    });
    json.field("machine", run.machine);
    json.field("target", run.target);
    json.field("time", timeText(run.time));
    json.field("file_time", timeText(run.time ? std::nullopt : run.fileTime));
    json.field("branch", run.branch);
    json.field("pr", run.pullRequest);
    json.field("format", run.origin.format);
    json.field("former_reading", run.isFormerReading);
    if (run.variant.kind != VariantKind::None) {
        json.object("variant", [&] {
            json.field("kind", nameOf(run.variant.kind));
            json.field("name", run.variant.name);
        });
    }
    writeTags(json, run.tags);
    writeResults(json, run.results);
    json.list("baselines", [&] {
        for (const JobBaseline &baseline : run.baselines) {
            json.entry([&] {
                json.field("label", baseline.label);
                json.field("commit", baseline.commit);
                writeTags(json, baseline.tags);
                writeResults(json, baseline.results);
            });
        }
    });
    if (!run.kernels.empty()) {
        json.list("kernel_sets", [&] {
            for (const AttachedKernels &attached : run.kernels)
                json.entry([&] { writeKernelSet(json, attached); });
        });
    }
    json.finish();
    return text.str();
}

void writeFields(JsonWriter &json, const Decision &decision)
{
    json.field("uuid", decision.uuid);
    json.field("time", isoTime(decision.time));
    json.field("author", decision.author);
    json.field("action", nameOf(decision.action));
    json.field("direction", nameOf(decision.direction));
    json.field("owner", decision.owner);
    json.field("note", decision.note);
    json.field("link", decision.link);
    json.field("commit", decision.commit);
    json.field("undoes", decision.undoes);
    json.list("subjects", [&] {
        for (const Subject &subject : decision.subjects) {
            json.entry([&] {
                json.field("benchmark", subject.key.benchmark);
                json.field("metric", subject.key.metric);
                json.field("machine", subject.key.machine);
                json.field("previous_commit", subject.previousCommit);
                json.field("commit", subject.commit);
                json.field("before", subject.before);
                json.field("after", subject.after);
            });
        }
    });
}

std::string publishedJson(const Decision &decision)
{
    std::ostringstream text;
    JsonWriter json(text);
    json.field("benchtrail", "decision");
    writeFields(json, decision);
    json.finish();
    return text.str();
}

} // namespace benchtrail
