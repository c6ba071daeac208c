// The history.json of FlyDSL's dashboard: the records of recent CI jobs, with the baselines that
// each job measured again.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "model/base/Pattern.h"
#include "model/results/ProducerId.h"

#include <fmt/format.h>

#include <map>
#include <optional>

namespace benchtrail {
namespace {

struct Job
{
    Run run;
    ResultList results;
    /// The baselines, by the label or the tag that the records give.
    std::map<std::string, ResultList> ofMain;
    std::map<std::string, ResultList> ofTag;
};

Result &addValue(ResultList &results, const Json &record, const std::optional<Json> &value)
{
    const std::string benchmark = fmt::format("{}/{}/{}", record.at("op").text(),
                                              record.labelOf("shape"), record.labelOf("dtype"));
    results.setFamily(std::make_shared<const Family>(
        Family{std::string(record.at("op").text()),
               {{"shape", record.labelOf("shape")}, {"dtype", record.labelOf("dtype")}}}));
    const std::string_view written = record.at("metric").text();
    const bool hasUnit = isBaseUnit(parseUnit(written).base);
    const Unit unit = hasUnit ? parseUnit(written) : Unit();
    const std::string_view metric = hasUnit ? "" : written;
    // The status "missing" means that the benchmark ran but printed no number.
    Result &result = value ? results.add(benchmark, metric, unit, value->number())
                           : results.add(benchmark, metric, unit,
                                         parseStatus(record.textOf("status")) == Status::Skipped
                                             ? Status::Skipped
                                             : Status::Failed);
    suggestBetter(result, Better::Higher);
    return result;
}

void addRecord(Job &job, const Json &record)
{
    if (!job.run.pullRequest)
        job.run.pullRequest = parsePullRequest(record.labelOf("pr"));
    const bool isOk =
        record.textOf("status").empty() || parseStatus(record.textOf("status")) == Status::Ok;
    Result &result = addValue(job.results, record, isOk ? record.find("value") : std::nullopt);
    if (record.has("extra", JsonType::Object)) {
        for (const Json member : record.at("extra").members())
            result.tags[std::string(member.key())] = member.spelling();
    }
    if (const std::optional<Json> main = record.find("vs_main"); main && main->find("baseline"))
        addValue(job.ofMain[main->textOf("label")], record, main->find("baseline"));
    if (const std::optional<Json> tag = record.find("vs_tag"); tag && tag->find("baseline"))
        addValue(job.ofTag[tag->textOf("tag")], record, tag->find("baseline"));
}

Run describeJob(const Json &record, const Json &root)
{
    Run run;
    run.commit.name = record.textOf("commit");
    run.machine = record.textOf(record.find("runner") ? "runner" : "arch");
    run.target = record.textOf("arch");
    if (const std::optional<Json> time = record.find("ts"))
        run.time = time->time();
    run.tags = {{"arch", record.textOf("arch")}, {tags::repository, root.textOf("repo")}};
    if (record.find("run_id"))
        run.tags[tags::producerId] = record.labelOf("run_id");
    return run;
}

Run finish(Job &job)
{
    static const Pattern hash("@([0-9a-f]{6,40})");
    job.run.results = job.results.take();
    for (auto &[label, results] : job.ofMain) {
        const Pattern::Groups commit = hash.find(label);
        job.run.baselines.push_back(
            {"main", commit.empty() ? "" : commit[1], {{"label", label}}, results.take()});
    }
    for (auto &[tag, results] : job.ofTag)
        job.run.baselines.push_back({"tag", tag, {}, results.take()});
    return std::move(job.run);
}

bool recognises(const ResultFile &file)
{
    const std::optional<Json> root = file.json();
    const std::optional<Json> first =
        root && root->has("records", JsonType::Array) ? root->at("records").first() : std::nullopt;
    return first && first->find("op") && first->find("shape") && first->find("metric");
}

std::vector<Run> read(const ResultFile &file, Warnings & /*warnings*/)
{
    const Json root = file.requireJson();
    std::map<std::string, Job> jobs;
    for (const Json record : root.at("records").items()) {
        // Skip known records only if the job has an id, which lets its new records join the stored
        // run.
        if (record.find("run_id") && record.find("commit") && file.isRepeat(record))
            continue;
        const auto [job, isNew] = jobs.try_emplace(
            fmt::format("{} {} {} {}", record.labelOf("ts"), record.labelOf("run_id"),
                        record.textOf("runner"), record.textOf("commit")));
        if (isNew)
            job->second.run = describeJob(record, root);
        addRecord(job->second, record);
    }
    std::vector<Run> runs;
    runs.reserve(jobs.size());
    for (auto &[key, job] : jobs)
        runs.push_back(finish(job));
    return runs;
}

} // namespace

extern const Format flyDslHistoryFormat = {"flydsl-history", recognises, read};

} // namespace benchtrail
