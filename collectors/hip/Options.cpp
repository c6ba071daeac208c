#include "collectors/hip/Options.h"

#include "collectors/hip/Failure.h"

#include <algorithm>
#include <charconv>
#include <fstream>
#include <sstream>

namespace benchtrail::hip {

const char *const usage = R"(usage: benchtrail-hip ACTION [OPTION...] [BENCHMARK...]

The GPU worker of `benchtrail collect`. It prints JSON lines.

  list                 the built-in benchmarks
  gpus                 the GPUs that it may use
  run                  verify and time benchmarks
  self-test            verify every benchmark at a small size, on every GPU
  compile --target T   compile for a target such as gfx942 or sm_90; needs no GPU
  bindings             load the libraries and find every call; needs no GPU
  hold -- COMMAND...   run a command while holding the GPU's lock

  --backend hip|cuda   --gpu N   --small   --wait SECONDS   --save CODE_FILE
  --file FILE.hip --entry NAME [--reference NAME] --grid X[,Y[,Z]] --block X[,Y[,Z]]
  --argument in:COUNT|out:COUNT|int:VALUE|float:VALUE ...
)";

namespace {

[[noreturn]] void refuse(const std::string &problem)
{
    throw Failure(Exit::BadUsage, problem);
}

template <typename Number>
Number parse(const std::string &text, const std::string &place)
{
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size())
        refuse(place + ": \"" + text + "\" is not a number that fits");
    return number;
}

int parseCount(const std::string &text, const std::string &place)
{
    const int count = parse<int>(text, place);
    if (count < 1)
        refuse(place + ": " + text + " must be at least 1");
    return count;
}

Extent parseExtent(const std::string &text, const std::string &flag)
{
    Extent extent = {1, 1, 1};
    std::istringstream in(text);
    std::size_t axis = 0;
    for (std::string part; std::getline(in, part, ',');) {
        if (axis == extent.size())
            refuse(flag + " takes at most three numbers");
        extent.at(axis++) = parseCount(part, flag);
    }
    return extent;
}

void setOption(Options &options, const std::string &flag, const std::string &value)
{
    if (flag == "--backend" && (value == "hip" || value == "cuda"))
        options.backend = value == "hip" ? Backend::Hip : Backend::Cuda;
    else if (flag == "--gpu")
        options.gpu = parse<int>(value, flag);
    else if (flag == "--target")
        options.target = value;
    else if (flag == "--save")
        options.savedCode = value;
    else if (flag == "--wait")
        options.waitSeconds = parse<double>(value, flag);
    else if (flag == "--file")
        options.file = value;
    else if (flag == "--entry")
        options.entry = value;
    else if (flag == "--reference")
        options.reference = value;
    else if (flag == "--grid")
        options.grid = parseExtent(value, flag);
    else if (flag == "--block")
        options.block = parseExtent(value, flag);
    else if (flag == "--argument")
        options.arguments.push_back(value);
    else
        refuse(flag + " " + value + " is not known. See benchtrail-hip --help.");
}

Plan planOfUser(const Options &options)
{
    std::ifstream file(options.file);
    std::ostringstream text;
    if (!(text << file.rdbuf()))
        throw Failure(Exit::Failed, options.file + " is missing, empty or unreadable");
    Plan plan{.source = text.str()};
    Launch launch{options.entry, options.grid, options.block};
    for (const std::string &argument : options.arguments) {
        const std::string kind = argument.substr(0, argument.find(':'));
        const std::string value = argument.substr(argument.find(':') + 1);
        if (kind == "in" || kind == "out")
            launch.arguments.emplace_back(
                plan.add({parseCount(value, argument),
                          kind == "in" ? Buffer::Start::Input : Buffer::Start::Zero}));
        else if (kind == "int")
            launch.arguments.emplace_back(parse<int>(value, argument));
        else if (kind == "float")
            launch.arguments.emplace_back(parse<float>(value, argument));
        else
            refuse(argument + " must be in:COUNT, out:COUNT, int:VALUE or float:VALUE");
    }
    plan.steps = {launch};
    launch.kernel = options.reference;
    if (!options.reference.empty())
        plan.referenceSteps = {launch};
    return plan;
}

} // namespace

Options parseOptions(const std::vector<std::string> &words)
{
    Options options{.action = words.empty() ? "" : words.front()};
    bool hasFlags = true;
    for (std::size_t i = 1; i < words.size(); ++i) {
        const std::string &word = words[i];
        if (!hasFlags || !word.starts_with("--"))
            options.words.push_back(word);
        else if (word == "--")
            hasFlags = false;
        else if (word == "--small")
            options.isSmall = true;
        else if (++i < words.size())
            setOption(options, word, words[i]);
        else
            refuse(word + " needs a value");
    }
    return options;
}

std::vector<Benchmark> chosenBenchmarks(const Options &options)
{
    if (!options.file.empty())
        return {{options.entry, options.file,
                 [options](const Sizing &) { return planOfUser(options); }}};
    std::vector<Benchmark> all = movementBenchmarks();
    for (Benchmark &benchmark : computeBenchmarks())
        all.push_back(std::move(benchmark));
    std::vector<Benchmark> chosen;
    for (const std::string &name : options.words) {
        const auto found = std::ranges::find(all, name, &Benchmark::name);
        if (found == all.end())
            refuse("There is no benchmark " + name + ". See benchtrail-hip list.");
        chosen.push_back(*found);
    }
    return chosen.empty() ? all : chosen;
}

} // namespace benchtrail::hip
