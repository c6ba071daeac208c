// An LNT report, of version 1 or 2.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "importers/text/JsonTags.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>

namespace benchtrail {
namespace {

struct Field
{
    std::string_view name;
    /// The suffix of a test's name in version 1.
    std::string_view suffix;
    /// The field that holds this measurement's status.
    std::string_view status;
    const char *metric;
    const char *unit;
};

constexpr std::array<Field, 9> fields = {
    {{"execution_time", "exec", "execution_status", metrics::latency, units::seconds},
     {"compile_time", "compile", "compile_status", "compile_time", units::seconds},
     {"score", "score", "execution_status", "score", ""},
     {"mem_bytes", "mem", "execution_status", "memory", units::bytes},
     {"code_size", "code_size", "compile_status", metrics::size, units::bytes},
     {"size_bytes", "size", "size_status", metrics::size, units::bytes},
     {"wall_time", "wall", "wall_status", metrics::latency, units::seconds},
     {"user_time", "user", "user_status", "user_time", units::seconds},
     {"sys_time", "sys", "sys_status", "sys_time", units::seconds}}};

/// A test's values by the names that version 2 gives them.
using Test = std::map<std::string, std::vector<Json>, std::less<>>;
using Tests = std::map<std::string, Test>;

void append(std::vector<Json> &values, const Json &data)
{
    for (const Json &value : data.itemsOrSelf()) {
        if (!value.is(JsonType::Null))
            values.push_back(value);
    }
}

Tests readVersion2(const Json &list)
{
    Tests tests;
    for (const Json entry : list.items()) {
        Test &test = tests[std::string(entry.at("name").text())];
        for (const Json member : entry.members())
            append(test[std::string(member.key())], member);
    }
    return tests;
}

/// Names are TAG.TEST.SUFFIX, perhaps followed by .status.
Tests readVersion1(const Json &list, const std::string &tag)
{
    Tests tests;
    for (const Json entry : list.items()) {
        std::string_view name = entry.at("Name").text();
        name.remove_prefix(name.starts_with(tag + ".") ? tag.size() + 1 : 0);
        const bool isStatus = name.ends_with(".status");
        name = name.substr(0, isStatus ? name.rfind('.') : name.size());
        const std::string_view suffix = name.substr(name.rfind('.') + 1);
        const auto field = std::ranges::find(fields, suffix, &Field::suffix);
        const std::string key = field != fields.end()
                                    ? std::string(isStatus ? field->status : field->name)
                                    : fmt::format("{}{}", suffix, isStatus ? "_status" : "");
        append(tests[std::string(name.substr(0, name.rfind('.')))][key], entry.at("Data"));
    }
    return tests;
}

void addTest(ResultList &results, const std::string &name, const Test &test)
{
    const auto hasFailed = [&](std::string_view status) {
        const auto codes = test.find(status);
        return codes != test.end() && std::ranges::any_of(codes->second, [](const Json &code) {
                   return code.number() != 0;
               });
    };
    const auto hash = test.find("hash");
    for (const auto &[key, values] : test) {
        const auto field = std::ranges::find(fields, key, &Field::name);
        const bool isKnown = field != fields.end();
        if (isKnown && (hasFailed(field->status) || hasFailed("compile_status"))) {
            results.add(name, field->metric, {field->unit}, Status::Failed);
            continue;
        }
        for (const Json &value : values) {
            if (isKnown) {
                Result &result = results.add(name, field->metric, {field->unit}, value.number());
                suggestBetter(result, Better::Higher);
                // Only run-time results get the hash, since the same binary may take longer to
                // compile.
                if (hash != test.end() && !hash->second.empty()
                    && field->status == "execution_status")
                    result.tags[tags::binaryHash] = hash->second.front().spelling();
            } else if (value.is(JsonType::Number) && !key.ends_with("_status") && key != "id"
                       && key != "hash") {
                results.add(name, key, {}, value.number());
            }
        }
    }
    // A test that failed may have no time at all.
    if (hasFailed("compile_status") && !test.contains("compile_time"))
        results.add(name, "compile_time", {units::seconds}, Status::Failed);
    if (hasFailed("execution_status") && !test.contains("execution_time"))
        results.add(name, metrics::latency, {units::seconds}, Status::Failed);
}

std::string revisionOf(const Json &info)
{
    for (const char *key : {"llvm_project_revision", "run_order"}) {
        if (info.find(key))
            return info.labelOf(key);
    }
    for (const Json member : info.members()) {
        if (member.key().ends_with("revision"))
            return info.labelOf(member.key());
    }
    return {};
}

bool recognises(const ResultFile &file)
{
    const std::optional<Json> root = file.json();
    return root
           && ((root->has("Machine", JsonType::Object) && root->has("Run", JsonType::Object)
                && root->find("Tests"))
               || (root->has("machine", JsonType::Object) && root->has("run", JsonType::Object)
                   && root->find("tests")));
}

std::vector<Run> read(const ResultFile &file, Warnings & /*warnings*/)
{
    const Json root = file.requireJson();
    const bool isOld = root.find("Run").has_value();
    const Json info = isOld ? root.at("Run").at("Info") : root.at("run");
    Run run{.commit = {.name = revisionOf(info)}};
    run.machine = isOld ? root.at("Machine").textOf("Name") : root.at("machine").textOf("name");
    keepAsTags(isOld ? root.at("Machine").find("Info") : root.find("machine"),
               {"hardware", "os", "os_version", "uname"}, run.tags);
    // LNT measures the compiler itself, so the compiler's version is not kept as an environment
    // tag.
    keepAsTags(info, {"cc_build", "cc_target", "cc_ld_version", "cc_as_version"}, run.tags);
    if (const std::optional<Json> time =
            isOld ? root.at("Run").find("Start Time") : info.find("start_time"))
        run.time = time->time();
    ResultList results;
    for (const auto &[name, test] : isOld ? readVersion1(root.at("Tests"), info.textOf("tag"))
                                          : readVersion2(root.at("tests")))
        addTest(results, name, test);
    return runOf(results, std::move(run));
}

} // namespace

extern const Format lntFormat = {"lnt", recognises, read};

} // namespace benchtrail
