#pragma once

#include "model/triage/Finding.h"

namespace benchtrail {

enum class EvidenceKind { DispatchesMoved, PinMoved, RevisionChanged, DriverChanged, OneMachine };

struct Evidence
{
    EvidenceKind kind = EvidenceKind::DispatchesMoved;
    /// One plain sentence.
    std::string reading;
};

struct Suspect
{
    Commit commit;
    /// Whether any machine has results of it.
    bool isMeasured = false;
};

/// Findings whose commit ranges all share a commit.
struct Incident
{
    Direction direction = Direction::Regression;
    /// Indices into the findings that it was made from, in their order.
    std::vector<std::size_t> findings;
    /// What the ranges share: the commits after the one, up to and including the other.
    CommitId previousCommit{};
    CommitId commit{};
    bool isDrift = false;
    bool isRecovered = false;
    /// None of its series that have not recovered is measured any longer.
    bool isRetired = false;

    /// The newest of the commits in that range, oldest first, and how many it has.
    std::vector<Suspect> suspects;
    std::size_t suspectCount = 0;
    std::vector<Evidence> evidence;

    /// What commands call it: its commit, and a digest of what moved.
    std::string id;
    /// The latest of its findings' rulings, as an index of the triage log.
    std::optional<std::size_t> ruling;
    bool isClosed = false;
    /// The commit that a person moved it to, or empty.
    std::string blamedCommit;

    bool isOpen() const
    {
        return direction == Direction::Regression && !isRecovered && !isClosed && !isRetired;
    }
};

std::string_view nameOf(EvidenceKind kind);

} // namespace benchtrail
