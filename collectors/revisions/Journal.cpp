#include "collectors/revisions/Journal.h"

#include "importers/ResultFile.h"
#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/report/CollectionReport.h"
#include "model/report/JsonWriter.h"

#include <sstream>

namespace benchtrail {

namespace {

std::optional<double> numberAt(const Json &json, std::string_view key)
{
    return json.find(key) ? std::optional(json.at(key).number()) : std::nullopt;
}

PairedRow readEnds(const Json &json)
{
    SeriesKey key{json.textOf("benchmark"), json.textOf("metric"), json.textOf("machine")};
    return {std::move(key),
            json.textOf("unit"),
            parseBetter(json.textOf("better")).value_or(Better::Lower),
            json.textOf("kind") == nameOf(Kind::Exact) ? Kind::Exact : Kind::Noisy,
            json.at("base").number(),
            json.at("head").number(),
            numberAt(json, "change"),
            numberAt(json, "low"),
            numberAt(json, "high"),
            json.at("confidence").number(),
            static_cast<std::size_t>(json.at("rounds").number()),
            json.textOf("verdict") == nameOf(Verdict::Regression) ? Verdict::Regression
                                                                  : Verdict::Improvement};
}

} // namespace

Journal::Journal(std::filesystem::path path) : file(std::move(path))
{
    using Side = BisectStep::Side;
    try {
        const ResultFile text(file, readFile(file));
        const Json json = text.requireJson();
        ends = readEnds(json);
        isCompiledOnly = json.flagOf("compiled_only").value_or(false);
        for (const Json step : json.at("steps").items()) {
            const std::string side = step.textOf("side");
            steps.push_back({step.textOf("commit"),
                             side == nameOf(Side::Good)  ? Side::Good
                             : side == nameOf(Side::Bad) ? Side::Bad
                                                         : Side::Skipped,
                             numberAt(step, "change"), step.flagOf("uncertain").value_or(false),
                             true, step.textOf("submodule"),
                             step.flagOf("on_parent").value_or(false)});
        }
    } catch (const InputError &) {
        ends.reset();
        steps.clear();
    }
}

void Journal::save() const
{
    std::ostringstream text;
    JsonWriter json(text);
    writeFields(json, ends.value());
    json.field("compiled_only", isCompiledOnly);
    json.list("steps", [&] {
        for (const BisectStep &step : steps) {
            json.entry([&] {
                json.field("commit", step.commit);
                json.field("side", nameOf(step.side));
                json.field("change", step.change);
                json.field("uncertain", step.isUncertain);
                json.field("submodule", step.submodule);
                json.field("on_parent", step.isOnParent);
            });
        }
    });
    json.finish();
    writeFile(file, text.str());
}

} // namespace benchtrail
