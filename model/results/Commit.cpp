#include "model/results/Commit.h"

#include "model/base/Text.h"

#include <algorithm>

namespace benchtrail {
namespace {

constexpr std::size_t shortestHash = 6;
constexpr std::size_t fullHash = 40;

bool isHex(std::string_view text)
{
    return text.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

} // namespace

bool looksLikeHash(std::string_view name)
{
    return name.size() >= shortestHash && isHex(name)
           && (name.size() >= fullHash || !std::ranges::all_of(name, isDigit));
}

bool abbreviates(std::string_view name, std::string_view hash)
{
    return name.size() >= shortestHash && name.size() < hash.size() && hash.starts_with(name)
           && looksLikeHash(hash);
}

bool isSameCommit(std::string_view one, std::string_view other)
{
    return one == other || abbreviates(one, other) || abbreviates(other, one);
}

std::string normalCommitName(std::string_view name)
{
    name = trimmed(name);
    return looksLikeHash(name) ? lowerCase(name) : std::string(name);
}

std::string shortName(std::string_view commitName)
{
    return std::string(looksLikeHash(commitName) ? commitName.substr(0, 9) : commitName);
}

bool isMainBranch(std::string_view branch)
{
    for (const std::string_view prefix : {"refs/heads/", "origin/"}) {
        if (branch.starts_with(prefix))
            branch.remove_prefix(prefix.size());
    }
    const std::string name = lowerCase(branch);
    return name.empty() || name == "main" || name == "master";
}

std::string withoutOrigin(std::string_view branch)
{
    constexpr std::string_view origin = "origin/";
    return std::string(branch.substr(branch.starts_with(origin) ? origin.size() : 0));
}

} // namespace benchtrail
