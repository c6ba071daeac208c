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
    /// Its place on the main line. Places grow with history but need not be consecutive.
    std::optional<std::int64_t> position;
    std::vector<std::string> tags;
    std::string branch;
    std::optional<int> pullRequest;
    /// Off the main line: the place of its merge base, if the source has it.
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

/// Whether `name` is a short form of `hash`. Build numbers are not short for longer build numbers.
bool abbreviates(std::string_view name, std::string_view hash);

/// Whether the names are equal, or one is a short form of the other.
bool isSameCommit(std::string_view one, std::string_view other);

/// Hashes in lower case; labels as they are.
std::string normalCommitName(std::string_view name);

/// Nine characters of a hash, or the whole of a label.
std::string shortName(std::string_view commitName);

bool isMainBranch(std::string_view branch);

/// A branch of the remote origin, by the name that it has there.
std::string withoutOrigin(std::string_view branch);

} // namespace benchtrail
