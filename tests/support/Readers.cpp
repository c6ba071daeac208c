#include "tests/support/Readers.h"

#include "importers/CommitList.h"
#include "importers/Format.h"
#include "importers/RunReader.h"
#include "importers/files/Archive.h"
#include "importers/goldens/GoldenFiles.h"
#include "importers/kernels/IreeStatistics.h"
#include "importers/kernels/KernelFiles.h"
#include "importers/published/Published.h"
#include "model/base/Error.h"
#include "model/base/Text.h"
#include "model/config/Config.h"
#include "model/config/Suites.h"
#include "model/report/KernelText.h"
#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace benchtrail::test {

namespace {

void require(bool holds, const char *promise)
{
    if (!holds)
        throw std::logic_error(promise);
}

void readRuns(const std::string &bytes, const std::string &format, const Config &config = {})
{
    Warnings warnings;
    const std::optional<std::vector<Run>> runs =
        RunReader({.format = format}, config).read({"sample", "sample", bytes}, warnings);
    for (const Run &run : runs.value_or(std::vector<Run>())) {
        require(!run.machine.empty() && !run.fingerprint.empty(), "a run is identified");
        for (const Result &result : run.results) {
            const std::vector<double> &values = result.samples.values;
            require(values.empty() != (result.samples.status == Status::Ok),
                    "a result has samples if, and only if, it is ok");
            require(std::ranges::all_of(values, [](double value) { return std::isfinite(value); }),
                    "every sample is finite");
        }
    }
}

void readCustomFormat(const std::string &bytes)
{
    static const Config config =
        parseConfig("[[formats]]\nname = 'own'\nresults = 'tests'\ncommit = '{commit_hash}'\n"
                    "date = '{date}'\nmachine = '{host.cpu}'\nbenchmark = '{name}'\nvalue = "
                    "'time'\nunit = '{unit}'\n",
                    "benchtrail.toml");
    readRuns(bytes, "own", config);
}

/// Also compares the kernels with themselves, and with a copy in which one is renamed, to exercise
/// the code that parses and matches their names.
void readAndExplainKernels(const std::string &bytes)
{
    Warnings warnings;
    std::optional<KernelSet> read = readKernels(bytes, "sample", warnings);
    if (!read || read->kernels.empty())
        return;
    const auto set = std::make_shared<const KernelSet>(*read);
    const Explanation same = explain(set, set);
    require(same.changes.size() == set->kernels.size(), "each kernel matches itself");
    read->kernels.front().symbol += "_other";
    const Explanation other = explain(set, std::make_shared<const KernelSet>(std::move(*read)));
    require(!explanationsText({&other, 1}, 10, Colour::Off).empty(), "a change is put into words");
}

std::vector<Reader> makeReaders()
{
    std::vector<Reader> readers;
    const std::string names = formatNames();
    for (const std::string_view name : split(names, ',')) {
        const std::string format(trimmed(name));
        readers.push_back(
            {format, [format](const std::string &bytes) { readRuns(bytes, format); }});
    }
    for (const char *name :
         {"code-object", "offload-bundle", "compressed-bundle", "hip-library", "cubin", "fatbin",
          "iree-module", "rocprof-database", "pytorch-trace", "dispatch-benchmarks"})
        readers.push_back({name, readAndExplainKernels});
    const auto goldens = [](const char *path) {
        return [path](const std::string &bytes) { readGoldenFile(path, bytes); };
    };
    readers.insert(
        readers.end(),
        {{"recognition", [](const std::string &bytes) { readRuns(bytes, {}); }},
         {"custom-format", readCustomFormat},
         {"archive",
          [](const std::string &bytes) {
              forEachMember({"sample.tar", "sample.tar", bytes}, [](const InputFile &) {});
          }},
         {"iree-statistics",
          [](const std::string &bytes) { readIreeStatistics(ResultFile("sample", bytes)); }},
         {"commit-list",
          [](const std::string &bytes) { readCommitList(ResultFile("sample", bytes)); }},
         {"decision", [](const std::string &bytes) { readDecision(ResultFile("sample", bytes)); }},
         {"config",
          [](const std::string &bytes) {
              parseConfig(bytes, "sample");
              parseSuites(bytes, "sample");
          }},
         {"goldens-toml", goldens("sample.toml")},
         {"goldens-json", goldens("sdxl/sample.json")},
         {"goldens-flags", goldens("sample.yml")}});
    return readers;
}

} // namespace

const std::vector<Reader> &allReaders()
{
    static const std::vector<Reader> readers = makeReaders();
    return readers;
}

} // namespace benchtrail::test
