#include "tests/importers/Reading.h"

#include "importers/RunReader.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

namespace benchtrail::test {

std::vector<Run> runsOf(const std::string &text, const Mapping &mapping, const std::string &path)
{
    Warnings warnings;
    return RunReader(mapping, {}).read({path, path, text}, warnings).value_or(std::vector<Run>());
}

std::string resultsOf(const std::string &text, const Mapping &mapping, const std::string &path)
{
    std::string lines;
    for (const Run &run : runsOf(text, mapping, path)) {
        for (const Result &result : run.results) {
            const Samples &samples = result.samples;
            const std::string outcome = samples.status == Status::Ok
                                            ? fmt::format("{:.7g}", fmt::join(samples.values, ","))
                                            : std::string(nameOf(samples.status));
            lines += fmt::format("{} {} {} {} {} {}\n", run.machine, result.benchmark,
                                 result.metric, outcome, result.unit, nameOf(result.better));
        }
    }
    return lines;
}

std::string faultOf(const std::string &text)
{
    return errorOf([&] { runsOf(text, {}, "file.json"); });
}

} // namespace benchtrail::test
