#include "importers/formats/CustomJson.h"

#include "importers/ResultList.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace benchtrail {
namespace {

void collect(const Json &node, std::string_view path, std::vector<Json> &found)
{
    if (node.is(JsonType::Array)) {
        for (const Json item : node.items())
            collect(item, path, found);
        return;
    }
    if (path.empty())
        return found.push_back(node);
    // Try the whole path as one key first, since a key may contain dots.
    if (const std::optional<Json> whole = node.find(path))
        return collect(*whole, {}, found);
    const std::string_view key = path.substr(0, path.find('.'));
    path.remove_prefix(std::min(path.size(), key.size() + 1));
    if (key == "*" && node.is(JsonType::Object)) {
        for (const Json member : node.members())
            collect(member, path, found);
    } else if (const std::optional<Json> member = node.find(key)) {
        collect(*member, path, found);
    }
}

std::vector<Json> nodesAt(const Json &node, std::string_view path)
{
    std::vector<Json> found;
    collect(node, path, found);
    return found;
}

/// Replaces each {field} in the pattern. A field is looked up in each of the scopes in turn,
/// starting with the entry. {@key} is the entry's own key.
std::string expand(std::string_view pattern, std::initializer_list<Json> scopes, bool isRequired)
{
    std::string text;
    for (std::size_t open = pattern.find('{'); open != std::string_view::npos;
         open = pattern.find('{')) {
        const std::size_t close = std::min(pattern.find('}', open), pattern.size() - 1);
        const std::string_view path = pattern.substr(open + 1, close - open - 1);
        std::string_view field = path == "@key" ? scopes.begin()->key() : "";
        for (const Json &scope : scopes) {
            const std::vector<Json> found =
                field.empty() ? nodesAt(scope, path) : std::vector<Json>();
            field = found.empty() ? field : found.front().spelling();
        }
        if (field.empty() && isRequired)
            scopes.begin()->fail(fmt::format("this entry has no \"{}\"", path));
        text.append(pattern.substr(0, open)).append(field);
        pattern.remove_prefix(close + 1);
    }
    return text.append(pattern);
}

std::vector<Json> valuesOf(const Json &entry, const CustomFormat::Measure &measure)
{
    std::vector<Json> values = nodesAt(entry, measure.value == "@value" ? "" : measure.value);
    std::erase_if(values, [](const Json &value) {
        return value.is(JsonType::Null)
               || (value.is(JsonType::String) && (value.text().empty() || value.text() == "N/A"));
    });
    return values;
}

void addResult(ResultList &results, const CustomFormat &format, std::initializer_list<Json> scopes)
{
    const Json &entry = *scopes.begin();
    const std::string benchmark = expand(format.benchmark, scopes, true);
    const std::string word = expand(format.status, scopes, false);
    const std::optional<Status> status = word.empty() || word == "true" ? Status::Ok
                                         : word == "false"              ? Status::Failed
                                                                        : parseStatus(word);
    if (!status)
        entry.fail(fmt::format("the status \"{}\" must be ok, failed or skipped", word));
    for (const CustomFormat::Measure &measure : format.measures) {
        const std::vector<Json> values =
            status == Status::Ok ? valuesOf(entry, measure) : std::vector<Json>();
        const Unit unit = parseUnit(expand(measure.unit, scopes, !values.empty()));
        const std::string metric = expand(measure.metric, scopes, !values.empty());
        Result *result = nullptr;
        for (const Json &value : values)
            result = &results.add(benchmark, metric, unit, value.number());
        // Only the first measure is required: an entry that lacks it has failed.
        if (!result && (status != Status::Ok || &measure == &format.measures.front()))
            result = &results.add(benchmark, metric, unit, std::max(*status, Status::Failed));
        if (result && measure.better)
            result->better = *measure.better;
    }
}

Run readRun(const Json &json, const Json &root, const CustomFormat &format)
{
    Run run;
    run.commit.name = expand(format.commit, {json, root}, true);
    run.machine = expand(format.machine, {json, root}, true);
    run.branch = expand(format.branch, {json, root}, false);
    const std::string pullRequest = expand(format.pullRequest, {json, root}, false);
    run.pullRequest = parsePullRequest(pullRequest);
    if (!run.pullRequest && !pullRequest.empty())
        json.fail(fmt::format("the pull request \"{}\" is not a number", pullRequest));
    const std::string date = expand(format.date, {json, root}, false);
    run.time = parseTime(date);
    if (!run.time && !date.empty())
        json.fail(fmt::format("the date \"{}\" is ambiguous or unknown", date));
    ResultList results;
    for (const Json &entry : nodesAt(json, format.results))
        addResult(results, format, {entry, json, root});
    run.results = results.take();
    return run;
}

} // namespace

bool matchesCustomFormat(const ResultFile &file, const CustomFormat &format)
{
    if (!file.json()
        || !(matchesGlob(format.files, file.path) || matchesGlob("*/" + format.files, file.name)))
        return false;
    for (const Json &run : nodesAt(*file.json(), format.runs)) {
        for (const Json &entry : nodesAt(run, format.results)) {
            const std::vector<Json> values = valuesOf(entry, format.measures.front());
            if (!values.empty() && parseNumber(values.front().spelling()))
                return true;
        }
    }
    return false;
}

std::vector<Run> readCustomJson(const ResultFile &file, const CustomFormat &format)
{
    const Json root = file.requireJson();
    std::vector<Run> runs;
    for (const Json &json : nodesAt(root, format.runs)) {
        // If the document is a list of runs that name their commits, a run depends on nothing
        // outside it, and can be skipped if it was seen before.
        const bool isSelfContained =
            root.is(JsonType::Array) && format.runs.empty() && !format.commit.empty();
        if (!isSelfContained || !file.isRepeat(json))
            runs.push_back(readRun(json, root.is(JsonType::Array) ? json : root, format));
    }
    std::erase_if(runs, [](const Run &run) { return run.results.empty(); });
    return runs;
}

} // namespace benchtrail
