#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace benchtrail {

struct PullRequest
{
    int number = 0;
    std::string title;
};

/// Finds the pull request in the message of a merge or squash commit from GitHub or GitLab.
std::optional<PullRequest> pullRequestIn(std::string_view message);

} // namespace benchtrail
