#pragma once

#include "model/kernels/Explanation.h"
#include "model/results/CommitFiles.h"
#include "model/triage/Finding.h"

#include <span>

namespace benchtrail {

/// In order of precedence: an incident's cause is the first of these that has evidence.
enum class Cause { Environment, Dependency, Benchmark, Code, Unknown };

enum class EvidenceKind {
    DispatchesMoved,
    PinMoved,
    RevisionChanged,
    DriverChanged,
    OneMachine,
    TagChanged,
    BaselineMoved,
    BenchmarkFilesChanged,
    CodeChanged,
    NoCodeChanged,
    PlaceUncertain,
    PartOfFamily
};

struct Evidence
{
    EvidenceKind kind = EvidenceKind::DispatchesMoved;
    /// One plain sentence.
    std::string reading;
    /// The machine that the evidence is about. Empty if it is about all machines.
    std::string machine;
};

/// The most suspects that an incident lists. From a longer range, the newest commits are listed.
inline constexpr std::int64_t suspectsListed = 50;

struct Suspect
{
    Commit commit;
    /// Whether any machine has results of it.
    bool isMeasured = false;
    /// The files that the commit changes. Not set without the source repository.
    std::optional<CommitFiles> files;
};

/// The findings of one event.
struct Incident
{
    Direction direction = Direction::Regression;
    /// Indices into Agenda::findings, in order, except that the `displacedCount` displaced findings
    /// come last. Noise placed those a few commits away, so their ranges do not narrow the
    /// incident's.
    std::vector<std::size_t> findings;
    std::size_t displacedCount = 0;
    /// The range that the findings share: the commits after `previousCommit`, up to and including
    /// `commit`.
    CommitId previousCommit{};
    CommitId commit{};
    bool isDrift = false;
    bool isRecovered = false;
    /// True if every series that has not recovered is no longer measured.
    bool isRetired = false;
    /// True if all its findings begin or end a dip; see Finding::isOfDip.
    bool isOfDip = false;
    /// True if the findings that have not recovered are too small, or too faint beside the noise,
    /// to bring to a meeting.
    bool isMinor = false;

    /// The newest commits of the range, at most `suspectsListed`. The likely commit is first, and
    /// the others follow oldest first. `suspectCount` counts the whole range.
    std::vector<Suspect> suspects;
    std::size_t suspectCount = 0;
    std::vector<Evidence> evidence;
    /// What changed in the kernels of its worst benchmarks, where both sides have them.
    std::vector<Explanation> explanations;
    /// Not set until the suspects and the evidence are loaded.
    std::optional<Cause> cause;
    /// Empty where no commit is to blame, or none is known.
    std::string likelyCommit;

    /// The name that commands take: the short name of the commit, and a digest of what moved.
    std::string id;
    /// The latest of its findings' rulings, as an index of the triage log.
    std::optional<std::size_t> ruling;
    bool isClosed = false;
    /// The commit that a person moved the incident to, or empty.
    std::string blamedCommit;

    bool isOpen() const
    {
        return direction == Direction::Regression && !isRecovered && !isClosed && !isRetired
               && !isOfDip && !isMinor;
    }
    /// Returns the findings that are not displaced, which define the incident's range.
    std::span<const std::size_t> placedFindings() const
    {
        return std::span(findings).first(findings.size() - displacedCount);
    }
};

/// The cause that such evidence speaks for.
Cause causeOf(EvidenceKind kind);

std::string_view nameOf(Cause cause);
std::string_view nameOf(EvidenceKind kind);

} // namespace benchtrail
