#include "importers/git/Pushing.h"

#include "importers/git/Remote.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <random>
#include <thread>
#include <utility>

namespace benchtrail {

namespace {

constexpr int mostAttempts = 60;
/// A push that fails this many more times while the remote's tip stays the same was refused, and
/// did not just lose a race.
constexpr int mostRefusals = 4;

[[noreturn]] void fail(const ProcessOutcome &outcome)
{
    throw RemoteError("git " + outcome.describeFailure());
}

std::string fetchTip(const Repository &repository, const std::string &remote,
                     const std::string &branch, Progress &progress)
{
    std::string tip = remoteTip(repository, remote, branch, progress).value_or("");
    if (tip.empty() || repository.entry(tip, "README.md"))
        return tip;

    const std::string ref = "refs/heads/" + branch;
    const ProcessOutcome fetched = runGit(
        repository.path(),
        // --append leaves the user's FETCH_HEAD first; --no-write-fetch-head needs git 2.29.
        {"fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-filter", "--append",
         "--", remote,
         fmt::format("+{}:{}", ref, remote == "origin" ? "refs/remotes/origin/" + branch : ref)},
        "Fetching", progress);
    // The fetch can fail because another process has locked the local ref. That does no harm, since
    // only the objects are needed.
    if (!repository.commit(tip))
        fail(fetched);
    return tip;
}

} // namespace

std::optional<std::string> remoteTip(const Repository &repository, const std::string &remote,
                                     const std::string &branch, Progress &progress)
{
    const std::string ref = "refs/heads/" + branch;
    const ProcessOutcome listed =
        runGit(repository.path(), {"ls-remote", "--", remote, ref}, "Fetching", progress);
    if (!listed.succeeded())
        fail(listed);
    for (const std::string_view line : split(listed.out, '\n')) {
        if (line.ends_with("\t" + ref))
            return std::string(line.substr(0, line.find('\t')));
    }
    return std::nullopt;
}

void pushOnto(const Repository &repository, const std::string &remote, const std::string &branch,
              const CommitMaker &makeCommit, Progress &progress)
{
    std::mt19937 dice(std::random_device{}());
    std::optional<std::string> previousTip;
    for (int attempt = 1, refusals = 0;; ++attempt) {
        const std::string tip = fetchTip(repository, remote, branch, progress);
        const std::string commit = makeCommit(tip);
        if (commit.empty())
            return;
        const ProcessOutcome push =
            runGit(repository.path(),
                   {"push", "--quiet", "--no-verify", "--no-follow-tags", "--", remote,
                    fmt::format("{}:refs/heads/{}", commit, branch)},
                   "Pushing", progress);
        if (push.succeeded())
            return;
        refusals = std::exchange(previousTip, tip) == tip ? refusals + 1 : 0;
        if (attempt == mostAttempts || refusals == mostRefusals)
            fail(push);
        std::this_thread::sleep_for(std::chrono::milliseconds(
            std::uniform_int_distribution(10, 60 * std::min(attempt, 20))(dice)));
    }
}

} // namespace benchtrail
