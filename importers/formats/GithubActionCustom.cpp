// The input of github-action-benchmark's custom tools: a list of names, units and values.

#include "importers/Format.h"
#include "importers/ResultList.h"

#include <algorithm>
#include <optional>

namespace benchtrail {
namespace {

bool recognises(const ResultFile &file)
{
    const std::optional<Json> first =
        file.json() && file.json()->is(JsonType::Array) ? file.json()->first() : std::nullopt;
    if (!first || !first->find("name") || !first->find("unit") || !first->find("value"))
        return false;
    // Records with other keys, such as a commit, are left to the json-lines format.
    for (const Json member : first->members()) {
        if (std::ranges::count(ColumnKeys{"name", "unit", "value", "range", "extra"}, member.key())
            == 0)
            return false;
    }
    return true;
}

std::vector<Run> read(const ResultFile &file, Warnings & /*warnings*/)
{
    ResultList results;
    for (const Json entry : file.requireJson().items()) {
        const std::string_view name = entry.at("name").text();
        const Unit unit = parseUnit(entry.textOf("unit"));
        if (const std::optional<Json> value = entry.find("value"))
            results.add(name, "", unit, value->number());
        else
            results.add(name, "", unit, Status::Failed);
    }
    return runOf(results);
}

} // namespace

extern const Format githubActionCustomFormat = {"github-action-custom", recognises, read};

} // namespace benchtrail
