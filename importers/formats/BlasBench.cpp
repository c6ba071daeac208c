// What hipblaslt-bench and rocblas-bench print: a banner, then pairs of a header and a line of
// values.

#include "importers/Format.h"
#include "importers/ResultList.h"
#include "model/base/Pattern.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

namespace benchtrail {
namespace {

struct Problem
{
    std::string benchmark;
    double seconds = 0;
    std::optional<double> flops;
    std::optional<double> bytesPerSecond;
    bool hasFailed = false;
    std::string solution;
    StatedFamily family;
};

struct Cell
{
    std::string title;
    std::string text;
};

/// Returns "hipblaslt" or "rocblas" if the line is a header, and otherwise an empty string.
std::string libraryOf(std::string_view line)
{
    static const Pattern rate(R"((?i),\s*(hipblaslt|rocblas)-(?:Gflops|GB/s)\s*,)");
    const Pattern::Groups found = contains(line, ",") ? rate.find(line) : Pattern::Groups();
    return found.empty() ? "" : lowerCase(found[1]);
}

std::string_view cellOf(const std::vector<Cell> &cells, std::string_view title)
{
    const auto found = std::ranges::find(cells, title, &Cell::title);
    return found == cells.end() ? std::string_view() : std::string_view(found->text);
}

/// Whether the cell belongs in the benchmark's name. New releases add columns, so a name holds only
/// the parameters that differ from their defaults.
bool tellsProblemsApart(const Cell &cell, const std::vector<Cell> &cells)
{
    static const Pattern noParameter("freq|clk|clock|solution|kernel|splitk|wgm|gran|efficiency|"
                                     "tiles_per_cu|^num_cu|^mem_.*bytes|"
                                     "^(trans[ab]|[mnk])$");
    const auto equals = [&](std::string_view title) { return cell.text == cellOf(cells, title); };
    if (!noParameter.find(cell.title).empty() || cell.text == "none"
        || cell.text == "non-supported type")
        return false;
    if (cell.title == "alpha" || cell.title == "batch_count")
        return cell.text != "1";
    if (cell.title.starts_with("ld"))
        return !equals("m") && !equals("n") && !equals("k");
    if (cell.title.starts_with("stride_"))
        return cellOf(cells, "batch_count") != "1";
    if (cell.title == "bias_type")
        return cellOf(cells, "bias_vector") != "0";
    if (cell.title.ends_with("_type") && cell.title != "d_type" && cell.title != "compute_type")
        return !equals("d_type");
    return cell.text != "0";
}

std::string nameOfProblem(const std::string &library, const std::vector<Cell> &cells)
{
    std::vector<std::string> sizes;
    for (const char *title : {"m", "n", "k"}) {
        if (!cellOf(cells, title).empty())
            sizes.emplace_back(cellOf(cells, title));
    }
    std::string name = fmt::format("{}{} {}", cellOf(cells, "transa"), cellOf(cells, "transb"),
                                   joined(sizes, "x"));
    for (const Cell &cell : cells) {
        if (cell.title.starts_with(library) || cell.title == "us")
            break;
        if (tellsProblemsApart(cell, cells))
            name += fmt::format(" {}={}", cell.title, cell.text);
    }
    return fmt::format("{}/{}", library, trimmed(name));
}

StatedFamily familyOfProblem(const std::string &library, const std::vector<Cell> &cells)
{
    Family family{library};
    for (const Cell &cell : cells) {
        if (cell.title.starts_with(library) || cell.title == "us")
            break;
        if (cell.title == "transa" || cell.title == "transb")
            family.parameters.push_back({cell.title == "transa" ? "transA" : "transB", cell.text});
        else if (cell.title.size() == 1 || cell.title == "batch_count"
                 || tellsProblemsApart(cell, cells))
            family.parameters.push_back({cell.title, cell.text});
    }
    return std::make_shared<const Family>(std::move(family));
}

Problem readProblem(const ResultFile &file, std::string_view header, std::string_view line)
{
    const std::size_t offset = file.offsetOf(line);
    const std::string library = libraryOf(header);
    if (const std::size_t end = header.find_first_not_of("]:", header.find(']'));
        header.starts_with('[') && end != std::string_view::npos)
        header.remove_prefix(end);
    const std::vector<std::string_view> titles = split(header, ',');
    const std::vector<std::string_view> texts = split(line, ',');
    if (titles.size() != texts.size())
        file.fail(offset, fmt::format("this line has {}, and the header above it has {}",
                                      counted(texts.size(), "value"), titles.size()));
    std::vector<Cell> cells;
    cells.reserve(titles.size());
    for (std::size_t i = 0; i < titles.size(); ++i)
        cells.push_back({lowerCase(trimmed(titles[i])), std::string(trimmed(texts[i]))});
    const auto number = [&](const std::string &title, const char *unit) -> std::optional<double> {
        const std::string_view text = cellOf(cells, title);
        if (!parseNumber(text) && (!text.empty() || title == "us"))
            file.fail(offset, fmt::format("\"{}\" must be a number, not \"{}\"", title, text));
        return text.empty() ? std::nullopt
                            : std::optional(parseUnit(unit).toBase(*parseNumber(text)));
    };
    return {nameOfProblem(library, cells), *number("us", "us"),
            number(library + "-gflops", "GFLOP/s"),
            // hipBLASLt divides by 2^30, whatever its header says.
            number(library + "-gb/s", library == "hipblaslt" ? "GiB/s" : "GB/s"),
            cellOf(cells, "atol") == "failed" || cellOf(cells, "rtol") == "failed", "",
            familyOfProblem(library, cells)};
}

/// A search prints the solutions [0], [1] and so on for one problem, and then repeats the winner.
/// Only the fastest correct solution is kept.
std::vector<Problem> readProblems(const ResultFile &file)
{
    const std::vector<std::string_view> lines = split(file.text, '\n');
    std::vector<Problem> problems;
    bool isWinner = false;
    bool isKept = false;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::string_view line = trimmed(lines[i]);
        isWinner = isWinner || line.starts_with("Winner");
        if (isKept && line.starts_with("--Solution name:"))
            problems.back().solution = trimmed(line.substr(line.find(':') + 1));
        if (libraryOf(line).empty())
            continue;
        do {
            if (++i == lines.size())
                file.fail(file.text.size(), "the output ends after a header; did the run crash?");
        } while (trimmed(lines[i]).empty());
        Problem problem = readProblem(file, line, lines[i]);
        const bool isAlternative = (isWinner || (line.starts_with('[') && !line.starts_with("[0]")))
                                   && !problems.empty()
                                   && problems.back().benchmark == problem.benchmark;
        isKept = !isAlternative
                 || std::pair(problem.hasFailed, problem.seconds)
                        < std::pair(problems.back().hasFailed, problems.back().seconds);
        if (isKept)
            (isAlternative ? problems.back() : problems.emplace_back()) = std::move(problem);
        isWinner = false;
    }
    return problems;
}

Run readBanner(std::string_view text)
{
    static const Pattern commit(
        R"((?:hipBLASLt git version|rocBLAS-commit-hash): *([0-9a-f]{6,40})(-dirty)?)");
    static const Pattern version(R"((?:hipBLASLt|rocBLAS) version: *(\S+))");
    static const Pattern target(R"(Target device ID is (\d+))");
    Run run;
    if (const Pattern::Groups found = commit.find(text); !found.empty()) {
        run.commit.name = found[1];
        run.tags["dirty"] = found[2].empty() ? "" : "true";
    }
    if (const Pattern::Groups found = version.find(text); !found.empty())
        run.tags["version"] = found[1];
    const Pattern::Groups index = target.find(text);
    const Pattern device(
        fmt::format(R"(Device ID {} *: *([^\r\n]*?(gfx\w+)))", index.empty() ? R"(\d+)" : index[1])
            .c_str());
    if (const Pattern::Groups found = device.find(text); !found.empty()) {
        run.machine = run.tags[tags::gpu] = found[1];
        run.target = found[2];
    }
    return run;
}

bool recognises(const ResultFile &file)
{
    const std::string start =
        lowerCase(std::string_view(file.text).substr(0, file.json() ? 0 : 1U << 16U));
    // Documents and scripts quote such headers too, but do not begin a line with one.
    static const Pattern header(
        R"((?m)^ *(?:\[\d+\]:?)?[\w, '-]+,\s*(?:hipblaslt|rocblas)-(?:gflops|gb/s)\s*,)");
    return (contains(start, "hipblaslt-g") || contains(start, "rocblas-g"))
           && !header.find(start).empty();
}

std::vector<Run> read(const ResultFile &file, Warnings &warnings)
{
    ResultList results;
    std::map<std::string, double> firstTimes;
    for (const Problem &problem : readProblems(file)) {
        results.setFamily(problem.family);
        if (problem.hasFailed) {
            results.add(problem.benchmark, metrics::latency, {units::seconds}, Status::Failed)
                .tags[tags::message] = "its result was wrong";
            continue;
        }
        const double ratio =
            problem.seconds
            / firstTimes.try_emplace(problem.benchmark, problem.seconds).first->second;
        if (problem.benchmark.starts_with("rocblas") && (ratio > 1.25 || ratio < 0.8))
            warnings.add(
                "problems that were pooled",
                fmt::format("{}: {} occurs again with a very different time, and is pooled as a "
                            "rerun. The output names neither function nor precision: if those "
                            "differ, import each by itself, with --benchmark NAME.",
                            file.name, problem.benchmark));
        results.add(problem.benchmark, metrics::latency, {units::seconds}, problem.seconds)
            .tags["solution"] = problem.solution;
        if (problem.flops)
            results.add(problem.benchmark, "", {units::flopsPerSecond}, *problem.flops);
        if (problem.bytesPerSecond)
            results.add(problem.benchmark, "", {units::bytesPerSecond}, *problem.bytesPerSecond);
    }
    return runOf(results, readBanner(std::string_view(file.text).substr(0, 1U << 16U)));
}

} // namespace

extern const Format blasBenchFormat = {"blas-bench", recognises, read};

} // namespace benchtrail
