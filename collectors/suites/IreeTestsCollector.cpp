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

// The benchmark JSON of IREE's sharktank_models and torch_models, run on modules that are here.

namespace fs = std::filesystem;

namespace {

struct IreeTest
{
    std::string benchmark;
    std::string target;
    /// Paths without their extension.
    std::vector<fs::path> modules;
    /// Empty for a test that only describes its module.
    Words arguments;
    bool describesModule = false;
};

Words textsAt(const Json &test, std::string_view key)
{
    Words texts;
    if (const std::optional<Json> list = test.find(key)) {
        for (const Json item : list->items())
            texts.emplace_back(item.is(JsonType::Object) ? item.at("value").text() : item.text());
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
            preview.benchmarks.push_back({test.benchmark, test.modules.back().filename()});
            preview.commands.push_back(commandLine(ireeBenchmarkCommand(m_job, test.arguments)));
        }
        return preview;
    }

    void compile(const RunReceiver &receive) override
    {
        for (const IreeTest &test : tests()) {
            const std::string module = test.modules.back();
            if (test.describesModule && test.target.empty())
                m_job.warnings.add(
                    "modules of no target",
                    fmt::format("The size of {} is left out: give the suite its target.",
                                test.benchmark));
            else if (test.describesModule)
                receive(describeIreeModule(m_job, test.benchmark, test.target, module + ".vmfb",
                                           module + ".json"));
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
        if (test.modules.empty())
            json.fail("the test names no module");
        Words modules;
        for (const fs::path &module : test.modules) {
            if (!fs::exists(module.string() + ".vmfb")) {
                m_job.warnings.add("tests without their modules",
                                   fmt::format("{} is passed over: there is no {}.vmfb.",
                                               test.benchmark, module.string()));
                return;
            }
            modules.push_back(fmt::format("--module={}.vmfb", module.string()));
        }
        if (!test.arguments.empty())
            test.arguments.insert(test.arguments.begin(), modules.begin(), modules.end());
        const auto isSame = [&](const IreeTest &other) {
            return other.benchmark == test.benchmark
                   && other.arguments.empty() == test.arguments.empty();
        };
        if (std::ranges::any_of(*m_tests, isSame))
            m_job.warnings.add(
                "tests of one name",
                fmt::format(
                    "{} is passed over, as a second test of {}. Choose a card with markers.",
                    path.string(), test.benchmark));
        else
            m_tests->push_back(std::move(test));
    }

    bool isOurs(std::string_view device) const
    {
        return device.substr(0, device.find(':'))
               == m_iree.device.substr(0, m_iree.device.find(':'));
    }

    fs::path moduleNamed(const std::string &name) const
    {
        return m_job.place.pathOf(m_iree.modules) / name;
    }

    static void addInputs(const Json &json, IreeTest &test)
    {
        for (const std::string &input : textsAt(json, "inputs"))
            test.arguments.push_back("--input=" + input);
    }

    static void addWeights(const fs::path &module, const std::string &scope, IreeTest &test)
    {
        if (const std::string file = module.string() + ".irpa"; fs::exists(file))
            test.arguments.push_back(fmt::format("--parameters={}={}", scope, file));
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
        for (const std::string &name : names) {
            test.modules.push_back(moduleNamed(name));
            addWeights(test.modules.back(), "model", test);
        }
        return isOurs(json.textOf("device"));
    }

    bool readTorch(const Json &json, const IreeName &name, IreeTest &test) const
    {
        if (json.textOf("type") == "compstat") {
            test.modules = {moduleNamed(json.textOf("module"))};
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
        for (const std::string &module : textsAt(json, "modules")) {
            const std::size_t index = test.modules.size();
            test.modules.push_back(moduleNamed(module));
            addWeights(test.modules.back(),
                       index < weights.size() ? weights[index].textOf("scope") : "model", test);
        }
        const Words markers = textsAt(json, "markers");
        return isForDevice && std::ranges::all_of(m_iree.markers, [&](const std::string &marker) {
                   return std::ranges::count(markers, marker) > 0;
               });
    }

    const CollectJob &m_job;
    const IreeSettings &m_iree;
    std::optional<std::vector<IreeTest>> m_tests;
};

} // namespace

std::unique_ptr<Collector> makeIreeTestsCollector(const CollectJob &job)
{
    return std::make_unique<IreeTestsCollector>(job);
}

} // namespace benchtrail
