#include "collectors/suites/IreeArtifacts.h"
#include "collectors/suites/IreeTools.h"
#include "importers/ResultFile.h"
#include "importers/files/Folder.h"
#include "importers/formats/IreeNames.h"
#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/results/Model.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {

// Runs the benchmark files of IREE's sharktank_models and torch_models on modules that are already
// compiled.

namespace fs = std::filesystem;

namespace {

constexpr const char *usualWeights = "real_weights.irpa";

struct IreeTest
{
    std::string benchmark;
    std::string target;
    Words moduleNames;
    /// The files of the last module, which is the one that has the function.
    IreeModuleFiles files;
    /// The arguments of iree-benchmark-module. Empty for a test that only gives its module's size
    /// and statistics.
    Words arguments;
    bool describesModule = false;
    /// The URL of an input that has not been downloaded.
    std::string missingInput;
};

Words textsAt(const Json &test, std::string_view key)
{
    Words texts;
    if (const std::optional<Json> list = test.find(key)) {
        for (const Json item : list->items())
            texts.emplace_back(item.text());
    }
    return texts;
}

class IreeTestsCollector : public Collector
{
public:
    explicit IreeTestsCollector(const CollectJob &job) : m_job(job), m_iree(job.suite.iree) {}

    SuitePreview preview() override
    {
        SuitePreview preview;
        for (const IreeTest &test : tests()) {
            if (test.arguments.empty())
                continue;
            preview.benchmarks.push_back({test.benchmark, test.moduleNames.back()});
            preview.commands.push_back(commandLine(ireeBenchmarkCommand(m_job, test.arguments)));
        }
        return preview;
    }

    void compile(const RunReceiver &receive) override
    {
        for (const IreeTest &test : tests()) {
            if (test.describesModule && test.target.empty())
                m_job.warnings.add("modules of no target",
                                   fmt::format("The size of {} is left out, because its target is "
                                               "unknown. Set `targets` in the suite.",
                                               test.benchmark));
            else if (test.describesModule)
                receive(describeIreeModule(m_job, test.benchmark, test.target, test.files.module,
                                           test.files.statistics));
        }
    }

    void time(const RunReceiver &receive) override
    {
        for (const IreeTest &test : tests()) {
            if (!test.arguments.empty() && m_job.options.admits(test.benchmark))
                receive(timeIreeModule(m_job, test.benchmark, test.target, test.arguments));
        }
    }

private:
    const std::vector<IreeTest> &tests()
    {
        if (m_tests)
            return *m_tests;
        m_tests.emplace();
        m_artifacts.emplace(m_job.place.pathOf(m_iree.modules));
        for (const std::string &written : m_iree.tests) {
            const fs::path path = m_job.place.pathOf(written);
            for (const fs::path &file :
                 fs::is_directory(path) ? listFiles(path, m_job.warnings) : std::vector{path}) {
                if (file.extension() == ".json" || file == path)
                    read(file);
            }
        }
        return *m_tests;
    }

    void read(const fs::path &path)
    {
        const ResultFile file(path, readFile(path));
        const Json json = file.requireJson();
        const IreeName name =
            parseIreeName((path.parent_path().filename() / path.filename()).string());
        IreeTest test{name.benchmark, isCpuDevice(m_iree.device)    ? "cpu"
                                      : m_job.suite.targets.empty() ? name.target
                                                                    : m_job.suite.targets.front()};
        const bool isWanted = json.find("function_run") ? readSharktank(json, path, test)
                                                        : readTorch(json, name, test);
        if (!isWanted || !m_job.options.admits(test.benchmark))
            return;
        if (test.moduleNames.empty())
            json.fail("the test names no module");

        Words modules;
        for (const std::string &moduleName : test.moduleNames) {
            const std::optional<IreeModuleFiles> files =
                m_artifacts->module(moduleName, test.target);
            if (!files)
                return m_job.warnings.add(
                    "tests without their modules",
                    fmt::format("{} is passed over: {} has no module {}.", test.benchmark,
                                m_job.place.pathOf(m_iree.modules).string(), moduleName));
            test.files = *files;
            modules.push_back("--module=" + files->module.string());
        }
        if (!test.missingInput.empty())
            return m_job.warnings.add(
                "tests without their inputs",
                fmt::format("{} is passed over: its input {} has not been downloaded. Run IREE's "
                            "own test once, or put the file beside the modules.",
                            test.benchmark, test.missingInput));
        if (!test.arguments.empty())
            test.arguments.insert(test.arguments.begin(), modules.begin(), modules.end());
        const auto isSame = [&](const IreeTest &other) {
            return other.benchmark == test.benchmark
                   && other.arguments.empty() == test.arguments.empty();
        };
        if (std::ranges::any_of(*m_tests, isSame))
            m_job.warnings.add(
                "tests of one name",
                fmt::format("{} is passed over, because another test has the name {}. Set "
                            "`markers` in the suite to choose the tests of one card.",
                            path.string(), test.benchmark));
        else
            m_tests->push_back(std::move(test));
    }

    bool isOurs(std::string_view device) const
    {
        return device.substr(0, device.find(':'))
               == m_iree.device.substr(0, m_iree.device.find(':'));
    }

    void addInputs(const Json &json, IreeTest &test) const
    {
        for (const Json input :
             json.find("inputs") ? json.at("inputs").toVector() : std::vector<Json>()) {
            std::string value(input.is(JsonType::Object) ? input.textOf("value") : input.text());
            if (const std::string url = input.textOf("url"); !url.empty()) {
                const std::optional<fs::path> file = m_artifacts->download(url);
                value += fmt::format("{}@{}", value.empty() ? "" : "=", file.value_or("").string());
                test.missingInput = file ? test.missingInput : url;
            }
            test.arguments.push_back("--input=" + value);
        }
    }

    static void addWeights(const std::optional<fs::path> &file, const std::string &scope,
                           IreeTest &test)
    {
        if (file)
            test.arguments.push_back(fmt::format("--parameters={}={}", scope, file->string()));
    }

    bool readSharktank(const Json &json, const fs::path &path, IreeTest &test) const
    {
        Words names = textsAt(json, "modules");
        test.describesModule = names.empty();
        if (names.empty())
            names.push_back(replaced(
                fmt::format("{}_{}", path.parent_path().filename().string(), path.stem().string()),
                "_rocm", ""));
        if (const std::string pipeline = json.textOf("compiled_file_name"); !pipeline.empty())
            names.push_back(pipeline);
        test.arguments = textsAt(json, "benchmark_flags");
        test.arguments.push_back("--function=" + json.textOf("function_run"));
        addInputs(json, test);
        const std::string weights = json.textOf("real_weights_file_name");
        for (const std::string &name : names)
            addWeights(m_artifacts->weights(name, weights.empty() ? usualWeights : weights),
                       "model", test);
        test.moduleNames = names;
        return isOurs(json.textOf("device"));
    }

    bool readTorch(const Json &json, const IreeName &name, IreeTest &test) const
    {
        if (json.textOf("type") == "compstat") {
            test.moduleNames = {json.textOf("module")};
            test.describesModule = true;
            test.target = name.target.empty() ? test.target : name.target;
            return m_job.suite.targets.empty()
                   || std::ranges::count(m_job.suite.targets, test.target) > 0;
        }
        if (json.textOf("type") != "benchmark")
            return false;
        bool isForDevice = true;
        for (const std::string &argument : textsAt(json, "run_args")) {
            if (argument.starts_with("--device="))
                isForDevice = isOurs(argument.substr(argument.find('=') + 1));
            else
                test.arguments.push_back(argument);
        }
        addInputs(json, test);
        const std::vector<Json> weights =
            json.find("weights") ? json.at("weights").toVector() : std::vector<Json>();
        test.moduleNames = textsAt(json, "modules");
        for (std::size_t i = 0; i < std::max(weights.size(), test.moduleNames.size()); ++i) {
            std::optional<fs::path> file =
                i < test.moduleNames.size()
                    ? m_artifacts->weights(test.moduleNames[i], usualWeights)
                    : std::nullopt;
            if (!file && i < weights.size())
                file = m_artifacts->download(weights[i].textOf("url"));
            addWeights(file, i < weights.size() ? weights[i].textOf("scope") : "model", test);
        }
        const Words markers = textsAt(json, "markers");
        return isForDevice && std::ranges::all_of(m_iree.markers, [&](const std::string &marker) {
                   return std::ranges::count(markers, marker) > 0;
               });
    }

    const CollectJob &m_job;
    const IreeSettings &m_iree;
    std::optional<std::vector<IreeTest>> m_tests;
    std::optional<IreeArtifacts> m_artifacts;
};

} // namespace

std::unique_ptr<Collector> makeIreeTestsCollector(const CollectJob &job)
{
    return std::make_unique<IreeTestsCollector>(job);
}

} // namespace benchtrail
