#pragma once

#include "model/base/Time.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace benchtrail {

enum class CommitId : std::int64_t {};

struct Commit
{
    CommitId id{};
    /// The longest known form of its hash, or a label such as a version or a date.
    std::string name;
    std::string subject;
    std::string author;
    std::optional<Time> time;
    std::optional<Time> firstRunTime;
    /// The commit's position on the main line; empty if it is off it. Positions grow along the
    /// history but need not be consecutive.
    std::optional<std::int64_t> position;
    std::vector<std::string> tags;
    std::string branch;
    std::optional<int> pullRequest;
    /// For a commit off the main line: the position of its merge base, if the source repository has
    /// the commit.
    std::optional<std::int64_t> forkPosition;

    bool onMain() const { return position.has_value(); }
    std::optional<Time> bestTime() const { return time ? time : firstRunTime; }
};

/// A tag or a branch of a repository.
struct Ref
{
    std::string name;
    bool isTag = false;
    std::string commit;
};

bool looksLikeHash(std::string_view name);

/// Whether `name` is a short form of `hash`. A build number never abbreviates a longer one.
bool abbreviates(std::string_view name, std::string_view hash);

/// Whether the names are equal, or one is a short form of the other.
bool isSameCommit(std::string_view one, std::string_view other);

/// Trims the name, and puts a hash into lower case. A label keeps its case.
std::string normalCommitName(std::string_view name);

/// Nine characters of a hash, or the whole of a label.
std::string shortName(std::string_view commitName);

bool isMainBranch(std::string_view branch);

/// Removes the prefix "origin/" from a branch name.
std::string withoutOrigin(std::string_view branch);

} // namespace benchtrail
