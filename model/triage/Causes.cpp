#include "model/triage/Causes.h"

#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <tuple>

namespace benchtrail {
namespace {

using Words = std::set<std::string>;

/// Adds the words of `text` that could tell one benchmark from another, leaving out short, numeric
/// and common words.
void addTellingWords(std::string_view text, Words &words)
{
    static const Words common = {"bench", "benchmark", "benchmarks", "test", "tests", "time",
                                 "the",   "and",       "for",        "with", "src",   "lib"};
    for (std::string &word : wordsOf(text)) {
        if (word.size() >= 3 && !isDigit(word.front()) && !common.contains(word))
            words.insert(std::move(word));
    }
}

std::size_t sharedCount(const Words &names, std::string_view text)
{
    Words words;
    addTellingWords(text, words);
    return static_cast<std::size_t>(std::ranges::count_if(
        words, [&](const std::string &word) { return names.contains(word); }));
}

/// Whether every telling word of the file's name is among `names`. One shared word is not enough:
/// gemm_large.py is not the file of unet_large.
bool isNamedAfter(const Words &names, const ChangedFile &file)
{
    Words words;
    addTellingWords(std::filesystem::path(file.path).stem().string(), words);
    return !words.empty() && std::ranges::includes(names, words);
}

/// What one suspect's changed files suggest about the cause.
struct Reading
{
    Suspect *suspect = nullptr;
    const ChangedFile *pin = nullptr;
    /// A changed benchmark file that is named after a benchmark of the incident.
    const ChangedFile *ownBenchmark = nullptr;
    /// The first listed file that is not a pin. Files are sorted by role, so this is the likeliest
    /// cause.
    const ChangedFile *first = nullptr;
    /// How many words of the benchmarks' names occur in the commit's subject or in the paths of its
    /// code files.
    std::size_t mentions = 0;
    std::size_t codeFiles = 0;

    bool changes(FileRole role) const { return first && first->role() == role; }
    bool isHarmless() const
    {
        return suspect->files && !pin && (!first || changes(FileRole::Documentation));
    }
};

Reading readingOf(Suspect &suspect, const Words &names, const Rules &rules)
{
    Reading reading{&suspect};
    std::string mentioned = suspect.commit.subject;
    for (const ChangedFile &file :
         suspect.files ? std::span(suspect.files->listed) : std::span<ChangedFile>()) {
        const FileRole role = file.role();
        if (role == FileRole::Submodule || std::ranges::any_of(rules.pins, [&](const auto &pin) {
                return pin.second == file.path;
            })) {
            reading.pin = &file;
            continue;
        }
        if (!reading.first)
            reading.first = &file;
        if (role == FileRole::Benchmark && isNamedAfter(names, file))
            reading.ownBenchmark = &file;
        if (role == FileRole::Code) {
            mentioned += " " + file.path;
            ++reading.codeFiles;
        }
    }
    reading.mentions = sharedCount(names, mentioned);
    return reading;
}

class CauseFinder
{
public:
    CauseFinder(Incident &incident, const Agenda &agenda, const Rules &rules)
        : m_incident(incident), m_agenda(agenda)
    {
        Words names;
        for (const std::size_t index : incident.findings)
            addTellingWords(agenda.findings[index].key.benchmark, names);
        for (Suspect &suspect : incident.suspects)
            m_readings.push_back(readingOf(suspect, names, rules));
    }

    Cause cause()
    {
        if (isEnvironment())
            return Cause::Environment;
        if (has(EvidenceKind::PinMoved))
            return Cause::Dependency;
        if (m_incident.isDrift)
            return has(EvidenceKind::RevisionChanged) ? Cause::Benchmark : Cause::Unknown;
        if (const Reading *best = likeliest(Cause::Dependency); best && best->pin) {
            add(EvidenceKind::PinMoved, "moves", *best, *best->pin);
            return Cause::Dependency;
        }
        if (has(EvidenceKind::RevisionChanged))
            return Cause::Benchmark;
        const Reading *best = likeliest(Cause::Benchmark);
        if (best && (best->ownBenchmark || best->changes(FileRole::Benchmark))
            && !isBeaten(*best)) {
            add(EvidenceKind::BenchmarkFilesChanged, "changes the benchmark's file", *best,
                best->ownBenchmark ? *best->ownBenchmark : *best->first);
            return Cause::Benchmark;
        }
        if (codeChangerCount() > 0) {
            addCodeEvidence(*likeliest(Cause::Code));
            return Cause::Code;
        }
        if (knowsAllFiles()) {
            const std::string reading = fmt::format(
                "No suspect changes more than {}, so look at the machine or the toolchain.",
                best ? "tests, automation and documentation" : "documentation");
            m_incident.evidence.push_back({EvidenceKind::NoCodeChanged, reading});
        }
        return Cause::Unknown;
    }

    /// Returns the suspect that best fits the cause, or null if no suspect could have caused the
    /// incident.
    const Reading *likeliest(Cause cause) const
    {
        const Reading *best = nullptr;
        const auto rankOf = [cause](const Reading &reading) {
            const bool isForBenchmark = cause == Cause::Benchmark;
            return std::tuple(cause == Cause::Dependency && reading.pin,
                              isForBenchmark && reading.ownBenchmark,
                              isForBenchmark && reading.changes(FileRole::Benchmark),
                              reading.codeFiles > 0, reading.mentions, reading.codeFiles);
        };
        for (const Reading &reading : m_readings) {
            if (!reading.isHarmless() && (!best || rankOf(reading) > rankOf(*best)))
                best = &reading;
        }
        return best;
    }

    bool knowsAllFiles() const
    {
        return m_readings.size() == m_incident.suspectCount
               && std::ranges::all_of(m_incident.suspects, [](const Suspect &suspect) {
                      return suspect.files.has_value();
                  });
    }

private:
    bool has(EvidenceKind kind) const
    {
        return std::ranges::count(m_incident.evidence, kind, &Evidence::kind) > 0;
    }

    /// Whether the environment changed on the machines that have most of the findings. That only
    /// one machine moved does not count if dispatches moved too, since a machine cannot change the
    /// generated code.
    bool isEnvironment() const
    {
        std::set<std::string_view> machines;
        for (const Evidence &evidence : m_incident.evidence) {
            if (causeOf(evidence.kind) == Cause::Environment
                && !(evidence.kind == EvidenceKind::OneMachine
                     && has(EvidenceKind::DispatchesMoved)))
                machines.insert(evidence.machine);
        }
        const auto explained = std::ranges::count_if(m_incident.findings, [&](std::size_t index) {
            return machines.contains(m_agenda.findings[index].key.machine);
        });
        return 2 * explained > std::ssize(m_incident.findings);
    }

    std::size_t codeChangerCount() const
    {
        return static_cast<std::size_t>(std::ranges::count_if(
            m_readings, [](const Reading &reading) { return reading.codeFiles > 0; }));
    }

    /// A change to an unrelated benchmark's file is the cause only if no suspect changes code.
    bool isBeaten(const Reading &reading) const
    {
        return !reading.ownBenchmark && codeChangerCount() > 0;
    }

    void add(EvidenceKind kind, std::string_view verb, const Reading &reading,
             const ChangedFile &file)
    {
        m_incident.evidence.push_back(
            {kind, fmt::format("{} {} {}.", shortName(reading.suspect->commit.name), verb,
                               elided(file.path, 100))});
    }

    void addCodeEvidence(const Reading &best)
    {
        add(EvidenceKind::CodeChanged, "changes", best, *best.first);
        std::string &reading = m_incident.evidence.back().reading;
        if (const std::size_t count = codeChangerCount(); count > 1)
            reading += fmt::format(
                " It is one of {} suspects that change code, and {}. "
                "`benchtrail bisect` can tell.",
                count, best.mentions > 0 ? "it names the benchmark most" : "no more than a guess");
        else if (m_incident.suspectCount > 1 && knowsAllFiles())
            reading += " No other suspect changes code.";
    }

    Incident &m_incident;
    const Agenda &m_agenda;
    std::vector<Reading> m_readings;
};

} // namespace

void findCause(Incident &incident, const Agenda &agenda, const Rules &rules, bool hasSource)
{
    CauseFinder finder(incident, agenda, rules);
    const Cause cause = finder.cause();
    incident.cause = cause;
    incident.likelyCommit = incident.blamedCommit;
    if (!incident.likelyCommit.empty() || !hasSource || incident.isDrift
        || cause == Cause::Environment || (cause == Cause::Unknown && finder.knowsAllFiles()))
        return;
    const Reading *best = finder.likeliest(cause);
    // Among several suspects, one is named as likely only if its files fit the cause.
    const bool isSingledOut =
        best
        && (cause == Cause::Code || (cause == Cause::Dependency && best->pin)
            || (cause == Cause::Benchmark
                && (best->ownBenchmark || best->changes(FileRole::Benchmark))));
    if (!isSingledOut && !(best && incident.suspectCount == 1))
        return;
    incident.likelyCommit = best->suspect->commit.name;
    std::rotate(incident.suspects.data(), best->suspect, best->suspect + 1);
}

} // namespace benchtrail
