#include "importers/git/ResultsBranch.h"

#include "model/base/Error.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace benchtrail {
namespace {

/// Returns the words of 7 to 40 hex digits. A hyphen counts as part of a word, so the pieces of a
/// UUID do not match.
std::set<std::string> hashesIn(std::string_view message)
{
    std::set<std::string> hashes;
    const auto isWordPart = [](char c) { return isLetter(c) || isDigit(c) || c == '-'; };
    for (auto start = message.begin(); start != message.end();) {
        start = std::find_if(start, message.end(), isWordPart);
        const auto end = std::find_if_not(start, message.end(), isWordPart);
        const std::string_view word(start, end);
        if (word.size() >= 7 && word.size() <= 40
            && word.find_first_not_of("0123456789abcdef") == std::string_view::npos)
            hashes.emplace(word);
        start = end;
    }
    return hashes;
}

} // namespace

ResultsBranch::ResultsBranch(const Repository &repository, const std::string &ref)
    : m_repository(repository), m_tip(repository.resolve(ref).value_or(""))
{
    // A fetch does not move the local branch, so use origin's unless the local one is ahead of it.
    if (const auto fetched = repository.resolve("refs/remotes/origin/" + ref);
        fetched && !m_tip.empty() && fetched != m_tip && !repository.isAncestor(*fetched, m_tip))
        m_tip = *fetched;
    if (!m_tip.empty())
        return;
    std::vector<std::string> names;
    for (const Ref &known : repository.refs()) {
        if (!known.isTag && names.size() < 10)
            names.push_back(known.name);
    }
    throw InputError(fmt::format("{}: there is no ref \"{}\". Its branches include: {}.",
                                 repository.path().string(), ref,
                                 names.empty() ? "none" : joined(names, ", ")));
}

std::vector<std::string> ResultsBranch::commitsAfter(const std::string &cursor)
{
    if (cursor == m_tip)
        return {};
    if (!cursor.empty())
        visitUnseenAncestors(cursor);
    return visitUnseenAncestors(m_tip);
}

std::vector<std::string> ResultsBranch::visitUnseenAncestors(const std::string &start)
{
    struct Visit
    {
        std::string hash;
        bool hasVisitedParents = false;
    };
    std::vector<std::string> ordered;
    std::vector<Visit> stack = {{start}};
    while (!stack.empty()) {
        Visit visit = std::move(stack.back());
        stack.pop_back();
        if (visit.hasVisitedParents) {
            ordered.push_back(std::move(visit.hash));
        } else if (m_seen.insert(visit.hash).second) {
            const std::optional<GitCommit> commit = m_repository.commit(visit.hash);
            if (!commit)
                continue;
            stack.push_back({visit.hash, true});
            // Push the parents in reverse, so that the first parent's history is visited first.
            for (std::size_t i = commit->parents.size(); i-- > 0;)
                stack.push_back({commit->parents[i]});
        }
    }
    return ordered;
}

std::string ResultsBranch::sourceCommitIn(std::string_view message, const Repository *source) const
{
    std::set<std::string> known;
    std::set<std::string> plausible;
    for (const std::string &word : hashesIn(message)) {
        // Skip the results branch's own commits, as in "This reverts commit…".
        if (m_seen.contains(word.size() == 40 ? word : m_repository.resolve(word).value_or("")))
            continue;
        if (const auto hash = source ? source->resolve(word) : std::nullopt)
            known.insert(*hash);
        else if (looksLikeHash(word) && std::ranges::any_of(word, isDigit))
            plausible.insert(word);
    }
    std::erase_if(plausible, [all = plausible](const std::string &word) {
        return std::ranges::any_of(
            all, [&](const std::string &other) { return abbreviates(word, other); });
    });
    const std::set<std::string> &candidates = known.empty() ? plausible : known;
    return candidates.size() == 1 ? *candidates.begin() : "";
}

} // namespace benchtrail
