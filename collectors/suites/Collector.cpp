#include "collectors/suites/Collector.h"

#include "collectors/suites/Launcher.h"
#include "importers/kernels/KernelFiles.h"
#include "model/base/Files.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {

std::unique_ptr<Collector> makeHipCollector(const CollectJob &job);
std::unique_ptr<Collector> makeIreeModelCollector(const CollectJob &job);
std::unique_ptr<Collector> makeIreeTestsCollector(const CollectJob &job);
std::unique_ptr<Collector> makeCommandCollector(const CollectJob &job);

namespace {

/// Picks the pin out of a text: the first hash, else the first version number, else the first line.
/// The output of `--version` has much more than the pin.
std::string pinIn(std::string text)
{
    std::string line(firstLine(trimmed(text)));
    std::ranges::replace_if(
        text,
        [](char c) {
            return contains("\t\r\n\"',:=@()[]", {&c, 1});
        },
        ' ');
    const std::vector<std::string_view> words = split(text, ' ');
    auto word = std::ranges::find_if(words, [](std::string_view one) {
        return looksLikeHash(one) && std::ranges::any_of(one, isLetter);
    });
    if (word == words.end())
        word = std::ranges::find_if(words, [](std::string_view one) {
            return one.size() > 2 && contains(one, ".") && isDigit(one[one[0] == 'v' ? 1 : 0]);
        });
    return word == words.end() ? line : std::string(*word);
}

} // namespace

bool CollectOptions::admits(std::string_view benchmark) const
{
    return only.empty() || std::ranges::any_of(only, [&](const std::string &glob) {
               return matchesGlob(glob, benchmark);
           });
}

std::unique_ptr<Collector> makeCollector(const CollectJob &job)
{
    if (job.suite.type == Suite::Type::Iree)
        return job.suite.iree.tests.empty() ? makeIreeModelCollector(job)
                                            : makeIreeTestsCollector(job);
    return job.suite.type == Suite::Type::Hip ? makeHipCollector(job) : makeCommandCollector(job);
}

Tags readPins(const CollectJob &job)
{
    Tags pins;
    const auto read = [&](const std::string &name, const std::function<std::string()> &text) {
        try {
            pins[name] = pinIn(text());
        } catch (const Cancelled &) {
            throw;
        } catch (const Error &error) {
            job.warnings.add("pins",
                             fmt::format("The pin {} is unverified: {}", name, error.what()));
        }
    };
    for (const auto &pin : job.suite.pinFiles)
        read(pin.first, [&] { return decodeText(readFile(job.place.pathOf(pin.second))); });
    for (const auto &pin : job.suite.pinCommands) {
        read(pin.first, [&] {
            const Launched launched =
                launch(job, {"pin " + pin.first, job.place.expand(pin.second)});
            if (!launched.outcome.succeeded())
                throw Error(launched.describeFailure());
            return decodeText(launched.outcome.out + launched.outcome.err);
        });
    }
    return pins;
}

SuitePreview previewSuite(const CollectJob &job)
{
    SuitePreview preview = makeCollector(job)->preview();
    preview.name = job.suite.name;
    for (const auto &[name, command] : job.suite.pinCommands)
        preview.commands.push_back(fmt::format("pin {}: {}", name, commandLine(command)));
    if (!job.suite.worker.empty())
        preview.commands.push_back("worker: " + shellQuoted(job.suite.worker));
    if (!job.suite.launcher.empty())
        preview.commands.push_back("each through: " + commandLine(job.suite.launcher));
    if (!job.suite.prepare.empty())
        preview.commands.push_back("before A/B and bisect, at each commit: "
                                   + commandLine(job.suite.prepare));
    return preview;
}

void attachKernelsOfModule(const CollectJob &job, Run &run, const std::string &benchmark,
                           const std::filesystem::path &module,
                           const std::filesystem::path &statistics)
{
    try {
        std::optional<KernelSet> set = readKernelFile(module, job.warnings, statistics);
        if (set && !set->kernels.empty())
            run.kernels.push_back({benchmark, std::make_shared<const KernelSet>(std::move(*set))});
    } catch (const InputError &fault) {
        job.warnings.add("modules whose kernels cannot be read", fault.what());
    }
}

Reading readingOf(const Run &run, const Result &result)
{
    Reading reading{{result.benchmark, result.metric, run.machine}, result.unit, result.samples};
    for (const char *tag : {tags::flag, tags::message}) {
        if (result.tags.contains(tag))
            reading.note = result.tags.at(tag);
    }
    return reading;
}

} // namespace benchtrail
