// The rolling history of iree-amd-aie's dashboard. It is read by the code for custom formats.

#include "importers/Format.h"
#include "importers/formats/CustomJson.h"

#include <optional>

namespace benchtrail {
namespace {

const CustomFormat &layout()
{
    static const CustomFormat format{.results = "tests",
                                     .commit = "{commit_hash}",
                                     .machine = "{cpu}",
                                     .benchmark = "{name}",
                                     .measures = {{"time_mean", "{time_mean_unit}"}}};
    return format;
}

bool recognises(const ResultFile &file)
{
    const std::optional<Json> first = file.json() ? file.json()->first() : std::nullopt;
    return first && first->find("commit_hash") && matchesCustomFormat(file, layout());
}

std::vector<Run> read(const ResultFile &file, Warnings & /*warnings*/)
{
    return readCustomJson(file, layout());
}

} // namespace

extern const Format ireeAmdAieFormat = {"iree-amd-aie", recognises, read};

} // namespace benchtrail
