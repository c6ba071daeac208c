#include "importers/RunReader.h"

#include "importers/ResultList.h"
#include "importers/checks/Checks.h"
#include "importers/files/SiteFiles.h"
#include "importers/formats/CustomJson.h"
#include "importers/published/Published.h"

#include "importers/RunNaming.h"
#include "importers/kernels/KernelFiles.h"
#include "model/base/Limits.h"
#include "model/base/Text.h"
#include "model/results/Model.h"
#include "model/results/ProducerId.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

namespace benchtrail {
namespace {

const std::string &firstGiven(const std::string &preferred, const std::string &otherwise)
{
    return preferred.empty() ? otherwise : preferred;
}

void checkLimits(const std::vector<Run> &runs, const std::string &file)
{
    std::size_t resultCount = 0;
    std::size_t longestName = 0;
    for (const Run &run : runs) {
        resultCount += run.results.size();
        if (run.results.size() > limits::series)
            throw InputError(fmt::format("{}: it holds more than {}, the limit for a database.",
                                         file, counted(limits::series, "series", "series")));
        longestName =
            std::max({longestName, run.machine.size(), run.commit.name.size(), run.branch.size()});
        for (const Result &result : run.results)
            longestName = std::max(
                {longestName, result.benchmark.size(), result.metric.size(), result.unit.size()});
    }
    checkResultCount(file, resultCount);
    if (longestName > limits::nameBytes)
        throw InputError(fmt::format("{}: a name in it is longer than {} KiB, the limit.", file,
                                     limits::nameBytes >> 10U));
}

/// Whether the run has only compile metrics. Those belong to the compile target, whichever machine
/// reported them.
bool belongsToTarget(const Run &run)
{
    return isTarget(run.machine) && run.machine == run.target
           && std::ranges::none_of(
               run.results, [](const Result &result) { return result.metric == metrics::latency; });
}

} // namespace

RunReader::RunReader(Mapping mapping, const Config &config)
    : m_mapping(std::move(mapping)), m_config(config)
{
    m_skippedChecks = listOfChecks(m_mapping.skippedChecks);
    const auto custom = std::ranges::find(config.formats, m_mapping.format, &CustomFormat::name);
    if (custom != config.formats.end())
        m_customFormat = &*custom;
    else if (!m_mapping.format.empty())
        m_format = &formatNamed(m_mapping.format);
    if (!m_mapping.pathPattern.empty())
        m_pattern.emplace(m_mapping.pathPattern);
}

std::optional<std::vector<Run>> RunReader::parse(const ResultFile &file, Warnings &warnings) const
{
    const CustomFormat *custom = m_customFormat;
    for (const CustomFormat &candidate : m_config.formats) {
        if (!custom && !m_format && matchesCustomFormat(file, candidate))
            custom = &candidate;
    }
    const Format *format = custom || m_format ? m_format : recogniseFormat(file);
    if (!custom && !format)
        return std::nullopt;
    std::vector<Run> runs = custom ? readCustomJson(file, *custom) : format->read(file, warnings);
    checkLimits(runs, file.name);

    for (Run &run : runs)
        run.origin.format = custom ? custom->name : format->name;
    return runs;
}

ColumnSettings RunReader::columnSettingsFor(const std::string &path) const
{
    ColumnSettings settings;
    const auto apply = [&](const ColumnSettings &columns) {
        for (const auto &[title, setting] : columns)
            settings[title] = setting;
    };
    for (const TableSettings &table : m_config.tables) {
        if (matchesGlob(table.files, path) || matchesGlob("*/" + table.files, path))
            apply(table.columns);
    }
    apply(m_mapping.columns);
    return settings;
}

bool RunReader::mayHoldResults(const std::string &path) const
{
    const auto claimsIt = [&](const CustomFormat &format) {
        return matchesGlob(format.files, path) || matchesGlob("*/" + format.files, path);
    };
    return sitePartOf(path) != SitePart::Asset || !m_mapping.format.empty()
           || std::ranges::any_of(m_config.formats, claimsIt);
}

std::optional<std::vector<Run>> RunReader::parseAmongOthers(ResultFile &file,
                                                            Warnings &warnings) const
{
    const SitePart part = sitePartOf(file.path);
    file.mayHoldTable = m_format || mayHoldTable(part, file.text);
    file.mayHoldLog =
        part == SitePart::None || (part == SitePart::Prose && contains(file.text, "\nbuild: "));
    try {
        return parse(file, warnings);
    } catch (const InputError &) {
        if (part == SitePart::None
            || (part == SitePart::Script && (file.json() || startsLikeResults(file.text))))
            throw;
        return std::nullopt;
    }
}

std::optional<std::vector<Run>> RunReader::read(InputFile file, Warnings &warnings,
                                                NewEntries *newEntries) const
{
    ResultFile content(file.name, std::move(file.bytes));
    content.path = file.path;
    content.readNeighbour = file.readNeighbour;
    content.columnSettings = columnSettingsFor(file.path);
    content.columnLog = m_columnLog;
    // Known entries can be skipped only without these flags, because their effect on a run depends
    // on what else the file contains.
    if (!file.resultsCommit.empty() && !m_pattern && m_mapping.benchmark.empty()
        && m_mapping.commit.empty() && m_mapping.machine.empty()
        && m_mapping.machineFromTag.empty())
        content.newEntries = newEntries;
    std::optional<std::vector<Run>> parsed =
        file.isAmongOthers ? parseAmongOthers(content, warnings) : parse(content, warnings);
    if (!parsed || parsed->empty())
        return parsed;

    if (content.lineOfBadText)
        warnings.add(
            "files that are not UTF-8",
            fmt::format("{}:{}: this line is not UTF-8, so the whole file is read as Latin-1, "
                        "which changes names that have non-ASCII letters. Save it as UTF-8.",
                        file.name, *content.lineOfBadText));
    // A published run was already named and checked when it was published.
    if (Origin &origin = parsed->front().origin; origin.format == publishedRunFormat.name) {
        origin = {file.resultsCommit.empty() ? file.name : file.path, origin.format,
                  file.resultsCommit};
        return parsed;
    }
    return placed(std::move(*parsed), file, warnings);
}

std::vector<Run> RunReader::readBinary(const std::filesystem::path &path, Warnings &warnings) const
{
    const auto set = std::make_shared<const KernelSet>(readKernelPath(path, warnings));
    ResultList size;
    size.add("", metrics::size, {units::bytes}, set->fileSize.value());
    Run run{.results = size.take(), .isNamedByFile = true};
    run.origin.format = "binary";
    run.kernels.push_back({"", set});
    const InputFile file{
        path.lexically_normal().string(), path.filename().string(), {}, Time::now()};
    std::vector<Run> runs = placed({std::move(run)}, file, warnings);
    runs.front().kernels.front().benchmark = runs.front().results.front().benchmark;
    return runs;
}

std::vector<Run> RunReader::placed(std::vector<Run> runs, const InputFile &file,
                                   Warnings &warnings) const
{
    std::optional<PathFields> fields = m_pattern ? m_pattern->match(file.path) : PathFields();
    if (!fields)
        fields = m_pattern->match(file.name);
    // Falling back to a default machine or name could pool the file with unrelated results.
    if (!fields)
        throw InputError(fmt::format("{}: the path does not match --path-pattern {}", file.name,
                                     shellQuoted(m_mapping.pathPattern)));

    if (const std::string &name = firstGiven(m_mapping.benchmark, fields->benchmark); !name.empty())
        nameBenchmarks(runs, name);
    else if (!m_mapping.nameOfNameless.empty() && !runs.empty() && !runs[0].isNamedByFile
             && !runs[0].results.empty() && runs[0].results[0].benchmark.empty())
        nameBenchmarks(runs, m_mapping.nameOfNameless);

    std::set<std::string> commits;
    std::set<std::string> cards;
    for (const Run &run : runs) {
        commits.insert(run.commit.name);
        if (!run.machine.empty() && run.target != "cpu" && !belongsToTarget(run))
            cards.insert(run.machine);
    }
    if (!m_mapping.commit.empty() && commits.size() > 1)
        throw InputError(
            fmt::format("{}: it holds {}, which --commit would pool into one. Leave the flag out.",
                        file.name, counted(commits.size(), "commit")));

    for (Run &run : runs) {
        run.origin.path = file.resultsCommit.empty() ? file.name : file.path;
        run.origin.resultsCommit = file.resultsCommit;
        place(run, file, *fields);
        run.machine = machineOf(run, *fields, cards.size() > 1);
        if (!m_skippedChecks.empty())
            run.tags[tags::skippedChecks] = m_skippedChecks;
        checkRun(run, warnings);
        nameAndFingerprint(run, file, m_mapping, warnings);
        checkOutcomes(run, warnings);
        if (run.commit.name.empty() || !file.resultsCommit.empty())
            run.fileTime = file.time;
    }
    // If a commit only moved the file, the source commit in its message is not the one that was
    // measured.
    if (file.wasMoved)
        std::erase_if(runs, [](const Run &run) { return run.isCommitInferred; });
    return runs;
}

void RunReader::place(Run &run, const InputFile &file, const PathFields &fields) const
{
    if (!m_mapping.commit.empty()
        && !normalCommitName(m_mapping.commit).starts_with(run.commit.name))
        run.commit = {};
    run.isCommitInferred = m_mapping.commit.empty() && run.commit.name.empty()
                           && fields.commit.empty() && !file.commitInMessage.empty();
    run.commit.name = normalCommitName(firstGiven(firstGiven(m_mapping.commit, run.commit.name),
                                                  firstGiven(fields.commit, file.commitInMessage)));
    run.branch = firstGiven(firstGiven(m_mapping.branch, run.branch), fields.branch);
    for (const auto &[key, value] : m_mapping.tags)
        run.tags[key] = value;

    if (m_mapping.pullRequest) {
        run.pullRequest = m_mapping.pullRequest;
    } else if (!run.pullRequest && !fields.pullRequest.empty()) {
        run.pullRequest = parsePullRequest(fields.pullRequest);
        if (!run.pullRequest)
            throw InputError(fmt::format("{}: {{pr}} matched \"{}\", which is not a number",
                                         file.name, fields.pullRequest));
    }
    if (m_mapping.date) {
        run.time = m_mapping.date;
    } else if (!run.time && !fields.date.empty()) {
        run.time = parseTime(fields.date);
        if (!run.time)
            throw InputError(fmt::format("{}: {{date}} matched \"{}\", which is not a date",
                                         file.name, fields.date));
    }
}

std::string RunReader::machineOf(const Run &run, const PathFields &fields,
                                 bool hasSeveralCards) const
{
    if (belongsToTarget(run))
        return run.machine;
    std::string given = firstGiven(m_mapping.machine, fields.machine);
    if (m_mapping.machine.empty() && !m_mapping.machineFromTag.empty()) {
        const auto tag = run.tags.find(
            m_mapping.machineFromTag == "host_name" ? tags::host : m_mapping.machineFromTag);
        if (tag == run.tags.end() || tag->second.empty())
            throw InputError(fmt::format("{}: it has no tag \"{}\" for --machine-from",
                                         run.origin.name(), m_mapping.machineFromTag));
        given = tag->second;
    }
    if (given.empty())
        return run.machine.empty() ? defaultMachine : run.machine;
    // A machine name from the user must not pool runs that the file itself keeps apart.
    const bool staysApart = run.target == "cpu" ? targetOfCard(given) != "cpu"
                                                : hasSeveralCards && given != run.machine;
    return staysApart && !run.machine.empty() ? given + "/" + run.machine : given;
}

} // namespace benchtrail
