#include "importers/published/Published.h"

#include "importers/text/Json.h"
#include "model/base/Time.h"
#include "model/base/Warnings.h"
#include "model/results/FormerReading.h"
#include "model/results/Kernel.h"
#include "model/results/Point.h"
#include "model/results/Run.h"
#include "model/results/Series.h"
#include "model/triage/Finding.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

namespace benchtrail {

namespace {

Json rootOf(const ResultFile &file, std::string_view kind)
{
    const Json root = file.requireJson();
    if (root.textOf("benchtrail") != kind)
        root.fail(fmt::format("this is not a published {}", kind));
    if (root.at("schema").number() != 1)
        root.at("schema").fail("a newer release of benchtrail wrote this file; upgrade to read it");
    return root;
}

template <typename Enum>
Enum oneOf(const Json &json, std::initializer_list<Enum> values)
{
    for (const Enum value : values) {
        if (nameOf(value) == json.text())
            return value;
    }
    json.fail(fmt::format("\"{}\" cannot be \"{}\"", json.key(), json.text()));
}

double finite(const Json &json)
{
    if (!std::isfinite(json.number()))
        json.fail("this number is not finite");
    return json.number();
}

std::optional<double> numberOf(const Json &json, std::string_view key)
{
    return json.find(key) ? std::optional(finite(json.at(key))) : std::nullopt;
}

std::optional<int> countOf(const Json &json, std::string_view key)
{
    const std::optional<double> number = numberOf(json, key);
    if (number && (*number < 0 || *number > 1e9))
        json.at(key).fail("this number is out of range");
    return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

std::optional<Time> timeOf(const Json &json, std::string_view key)
{
    return json.find(key) ? std::optional(json.at(key).time()) : std::nullopt;
}

Tags tagsOf(const Json &json)
{
    Tags tags;
    if (const std::optional<Json> members = json.find("tags")) {
        for (const Json tag : members->members())
            tags.emplace(tag.key(), tag.text());
    }
    return tags;
}

StatedFamily familyOf(const Json &result)
{
    if (!result.find("family"))
        return nullptr;
    Family family{std::string(result.at("family").text())};
    for (const Json parameter : result.at("parameters").members())
        family.parameters.push_back({std::string(parameter.key()), std::string(parameter.text())});
    return std::make_shared<const Family>(std::move(family));
}

/// Reads the fields "variant" and "former_reading". The first release wrote neither, so its runs
/// are corrected here to match the way files are read now.
void readHowItWasRead(const Json &root, Run &run)
{
    if (const std::optional<Json> variant = root.find("variant"))
        run.variant = {oneOf(variant->at("kind"), {VariantKind::Environment, VariantKind::Suite,
                                                   VariantKind::IreeSuite}),
                       variant->textOf("name")};
    if (const std::optional<bool> isFormer = root.flagOf("former_reading")) {
        run.isFormerReading = *isFormer;
        return;
    }
    run.origin.format = root.textOf("format");
    correctFormerRun(run);
    for (Result &result : run.results) {
        correctFormerResult(result, run.origin.format);
        run.isFormerReading = run.isFormerReading || result.nameFit == NameFit::Former;
    }
}

std::vector<Result> resultsOf(const Json &json)
{
    std::vector<Result> results;
    for (const Json entry : json.at("results").items()) {
        Result &result = results.emplace_back(
            Result{std::string(entry.at("benchmark").text()),
                   std::string(entry.at("metric").text()),
                   entry.textOf("unit"),
                   oneOf(entry.at("better"), {Better::Lower, Better::Higher, Better::None}),
                   oneOf(entry.at("kind"), {Kind::Noisy, Kind::Exact}),
                   {oneOf(entry.at("status"), {Status::Ok, Status::Failed, Status::Skipped})}});
        result.tags = tagsOf(entry);
        result.family = familyOf(entry);
        if (const std::optional<Json> fit = entry.find("name_fit"))
            result.nameFit = oneOf(*fit, {NameFit::Former, NameFit::Partial});
        for (const Json sample : entry.at("samples").items())
            result.samples.values.push_back(finite(sample));
        if (result.samples.values.empty() == (result.samples.status == Status::Ok))
            entry.fail("a result must have samples if its status is ok, and none otherwise");
        result.samples.failureCount =
            static_cast<std::size_t>(countOf(entry, "failures").value_or(0));
        if (const std::optional<Json> retry = entry.find("last_retry"))
            result.samples.lastRetry = {numberOf(*retry, "value"), numberOf(*retry, "golden"),
                                        numberOf(*retry, "tolerance")};
    }
    return results;
}

Kernel kernelOf(const Json &entry)
{
    Kernel kernel{std::string(entry.at("symbol").text()), entry.textOf("target")};
    for (const FactDescription &fact : allFacts())
        kernel[fact.fact] = numberOf(entry, fact.name);
    if (const std::optional<Json> limit = entry.find("occupancy_limit"))
        kernel.occupancyLimit =
            oneOf(*limit, {OccupancyLimit::Registers, OccupancyLimit::ScalarRegisters,
                           OccupancyLimit::Shared, OccupancyLimit::Workgroup});
    const std::string digest = entry.textOf("code_digest");
    std::from_chars(digest.data(), digest.data() + digest.size(), kernel.codeDigest);
    kernel.file = static_cast<int>(std::clamp(numberOf(entry, "file").value_or(0), 0.0, 1e6));
    return kernel;
}

AttachedKernels kernelsOf(const Json &json)
{
    KernelSet set{oneOf(json.at("origin"), {KernelOrigin::Binary, KernelOrigin::Profile}),
                  {},
                  numberOf(json, "size"),
                  numberOf(json, "dispatches")};
    for (const Json entry : json.at("kernels").items())
        set.kernels.push_back(kernelOf(entry));
    return {json.textOf("benchmark"), std::make_shared<const KernelSet>(std::move(set))};
}

bool recognises(const ResultFile &file)
{
    return file.json() && file.json()->textOf("benchtrail") == "run";
}

std::vector<Run> read(const ResultFile &file, Warnings & /*warnings*/)
{
    const Json root = rootOf(file, "run");
    const Json commit = root.at("commit");
    Commit built{.name = commit.textOf("name"),
                 .subject = commit.textOf("subject"),
                 .author = commit.textOf("author"),
                 .time = timeOf(commit, "time")};
    Run run{.commit = std::move(built),
            .machine = std::string(root.at("machine").text()),
            .target = root.textOf("target"),
            .time = timeOf(root, "time"),
            .fileTime = timeOf(root, "file_time"),
            .branch = root.textOf("branch"),
            .pullRequest = countOf(root, "pr"),
            .tags = tagsOf(root),
            .results = resultsOf(root),
            .fingerprint = std::string(root.at("fingerprint").text()),
            .isPublished = true};
    if (const std::optional<Json> replaced = root.find("replaces")) {
        for (const Json wrong : replaced->items())
            run.replaces.emplace_back(wrong.at("fingerprint").text());
    }
    for (const Json baseline : root.at("baselines").items())
        run.baselines.push_back({baseline.textOf("label"), baseline.textOf("commit"),
                                 tagsOf(baseline), resultsOf(baseline)});
    if (const std::optional<Json> sets = root.find("kernel_sets")) {
        for (const Json set : sets->items())
            run.kernels.push_back(kernelsOf(set));
    }
    readHowItWasRead(root, run);
    return {std::move(run)};
}

} // namespace

const Format publishedRunFormat = {"benchtrail-run", recognises, read};

bool isDecisionPath(std::string_view path)
{
    return path.starts_with("decisions/") && path.ends_with(".decision.json");
}

Decision readDecision(const ResultFile &file)
{
    const Json root = rootOf(file, "decision");
    const std::optional<Action> action = parseAction(root.at("action").text());
    if (!action)
        root.at("action").fail("this release does not know the action; upgrade to read it");
    Decision decision{std::string(root.at("uuid").text()),
                      root.at("time").time(),
                      root.textOf("author"),
                      *action,
                      oneOf(root.at("direction"), {Direction::Regression, Direction::Improvement}),
                      {},
                      root.textOf("owner"),
                      root.textOf("note"),
                      root.textOf("link"),
                      root.textOf("commit"),
                      root.textOf("undoes")};
    // The UUID becomes a file name when the decision is published again, so check its characters.
    if (decision.uuid.size() != 36
        || decision.uuid.find_first_not_of("0123456789abcdef-") != std::string::npos)
        root.at("uuid").fail("this is not a UUID");
    for (const Json entry : root.at("subjects").items()) {
        SeriesKey key{entry.textOf("benchmark"), entry.textOf("metric"), entry.textOf("machine")};
        decision.subjects.push_back({std::move(key), entry.textOf("previous_commit"),
                                     entry.textOf("commit"), finite(entry.at("before")),
                                     finite(entry.at("after"))});
    }
    return decision;
}

} // namespace benchtrail
