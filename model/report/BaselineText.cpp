#include "model/report/BaselineText.h"

#include "model/base/Spelling.h"
#include "model/base/Text.h"
#include "model/report/MarkdownText.h"

#include <fmt/format.h>

#include <set>
#include <variant>
#include <vector>

namespace benchtrail {

namespace {

std::string pinsText(const std::set<std::string> &pins)
{
    std::vector<std::string> parts;
    for (const std::string &pin : pins) {
        if (parts.size() < 3)
            parts.push_back(pin.empty() ? "pin unverified" : codeSpan(elided(pin, 64)));
    }
    return joined(parts, " and ");
}

std::string refusalOf(const std::set<std::string> &commits)
{
    return fmt::format("{} {} built with another pin than the source has there",
                       commits.size() == 1 ? commitReference(*commits.begin())
                                           : counted(commits.size(), "commit"),
                       commits.size() == 1 ? "was" : "were");
}

std::string phraseOf(reasons::Plain reason)
{
    switch (reason) {
    case reasons::Plain::AsGiven:
        return "as given";
    case reasons::Plain::OwnJob:
        return "measured again in the head's own job";
    case reasons::Plain::MergeBase:
        return "the merge base";
    case reasons::Plain::GoldensOfHead:
        return "as the head has them";
    case reasons::Plain::GoldensOfWorkingTree:
        return "as the working tree has them";
    case reasons::Plain::GoldensOfResults:
        return "as the results carried them";
    case reasons::Plain::NoDatabase:
        return "there is no database to take one from. Import results of main first, or give "
               "`compare` two result files";
    case reasons::Plain::HeadCommitUnknown:
        return "nothing says which commit the head was built from. Give it with `--commit HEAD`";
    case reasons::Plain::ShallowSource:
        return "the source repository is a shallow clone, which does not reach the merge base. Run "
               "`git fetch --unshallow` there (in GitHub Actions, set `fetch-depth: 0`) and repeat";
    case reasons::Plain::HeadNotInSource:
        return "the source repository does not have the head's commit, or it shares no history "
               "with the main line. Fetch it there and repeat with `--source .`";
    case reasons::Plain::NoEarlierResults:
        return "no earlier commit of the main line has results on the head's machines. Import the "
               "results of one, under the same `--machine`";
    case reasons::Plain::NoSourceForTags:
        return "tags come from the source repository. Import with `--source .`";
    case reasons::Plain::BaseNotMeasured:
        return "the base that was given has no results. Import them, or leave it out to use the "
               "nearest measured commit";
    case reasons::Plain::NoGolden:
        return "no golden applies. `benchtrail accept HEAD` writes some";
    case reasons::Plain::NoStoredPush:
        return "no commit that this one builds on has stored results from its machines. Each push "
               "to the main branch stores some, so later commits will have one";
    case reasons::Plain::EmptyHead:
        return "the head has no results. Read the log of the job that measures it, and run that "
               "job again";
    case reasons::Plain::NoSourceForTarget:
        return "only the source repository knows the target branch. Repeat in a clone, with "
               "`--source .`";
    }
    return {};
}

std::string phraseOf(const reasons::UnverifiedOrder &reason)
{
    return fmt::format("the {} by {}; unverified without `--source`",
                       reason.isHeadOnMain ? "previous measured commit"
                                           : "last measured commit of main before the head,",
                       nameOf(reason.order));
}

std::string phraseOf(const reasons::PreviousCommit &reason)
{
    return fmt::format("the previous measured commit, {} before the head",
                       counted(reason.commitsBeforeHead, "commit"));
}

std::string phraseOf(const reasons::NearestAncestor &reason)
{
    return fmt::format("the nearest measured ancestor, {} before the merge base {}",
                       counted(reason.commitsBeforeMergeBase, "commit"),
                       shortName(reason.mergeBase));
}

std::string phraseOf(const reasons::OtherSide &reason)
{
    return fmt::format("the other side of {} in the same results",
                       codeSpan(reason.key + "=" + reason.head));
}

std::string phraseOf(const reasons::UnknownMachine &reason)
{
    const std::string *nearest = nearestName(reason.machine, reason.known);
    return fmt::format("{}{}", phraseOf(reason.reason),
                       nearest ? fmt::format(" (did you mean {}, and not {}?)", codeSpan(*nearest),
                                             codeSpan(reason.machine))
                               : "");
}

std::string phraseOf(const reasons::LatestTag &reason)
{
    return "the latest tag that matches " + codeSpan(reason.glob);
}

std::string phraseOf(const reasons::NoMatchingTag &reason)
{
    return fmt::format("no tag before the head matches {}. Run `git fetch --tags` in the source, "
                       "or set `release_tags`",
                       codeSpan(reason.glob));
}

std::string phraseOf(const reasons::UnmeasuredTag &reason)
{
    return fmt::format("the latest tag, {}, has no results, nor has any commit before it. Measure "
                       "{}, and import them",
                       codeSpan(reason.tag), shortName(reason.commit));
}

std::string phraseOf(const reasons::AllCommitsRefused &reason)
{
    return refusalOf(reason.commits) + ". Rebuild it with its own pin, and import that run";
}

std::string phraseOf(const reasons::BaseRefused &reason)
{
    return fmt::format("{} was built with another pin than the source has at its commit. Rebuild "
                       "it with its own pin, and measure again",
                       codeSpan(reason.label));
}

std::string reasonText(const BaselineReason &why)
{
    return std::visit([](const auto &reason) { return phraseOf(reason); }, why);
}

// Each remark begins with the punctuation that joins it to the phrase before it.

std::string phraseOf(const remarks::CommitsRefused &remark)
{
    return fmt::format(" ({}, and refused)", refusalOf(remark.commits));
}

std::string phraseOf(const remarks::SeriesRefused &remark)
{
    return fmt::format("; {} refused, having been built with another pin than the source has there",
                       counted(remark.count, "series", "series"));
}

std::string phraseOf(const remarks::EarlierValues &remark)
{
    return fmt::format("; for {} with no value there, the last one before",
                       counted(remark.count, "series", "series"));
}

std::string phraseOf(const remarks::OtherMachines &remark)
{
    return "; for the other machines, " + reasonText(remark.why);
}

std::string phraseOf(const remarks::PinsDiffer &remark)
{
    return fmt::format("; {}: baseline {}, head {}", codeSpan(remark.tag), pinsText(remark.base),
                       pinsText(remark.head));
}

std::string phraseOf(const remarks::ConditionsDiffer &remark)
{
    return fmt::format("; the sides differ in {}: baseline {}, head {}", codeSpan(remark.tag),
                       pinsText(remark.base), pinsText(remark.head));
}

std::string phraseOf(const remarks::Uncommitted &remark)
{
    return fmt::format("; the {} was built from a dirty tree, with uncommitted changes",
                       remark.isHead ? "head" : "baseline");
}

std::string phraseOf(const remarks::StandIn &remark)
{
    return "; " + standInText(remark);
}

std::string phraseOf(const remarks::HeadContradictsPin & /*remark*/)
{
    return "; the head was built with another pin than the source has at its commit";
}

} // namespace

std::string whyText(const Baseline &baseline, MainIsNamed main)
{
    std::string text = reasonText(baseline.why);
    const auto *plain = std::get_if<reasons::Plain>(&baseline.why);
    if ((plain && *plain == reasons::Plain::MergeBase)
        || std::holds_alternative<reasons::NearestAncestor>(baseline.why))
        text += main == MainIsNamed::Yes || !baseline.targetBranch.empty()
                    ? " with " + targetText(baseline)
                    : "";
    for (const BaselineRemark &remark : baseline.remarks)
        text += std::visit([](const auto &one) { return phraseOf(one); }, remark);
    return text;
}

std::string standInText(const remarks::StandIn &standIn)
{
    if (!standIn.distance)
        return fmt::format("{} stands for {}, the last measured commit up to then",
                           codeSpan(standIn.revision), commitReference(standIn.commit));
    return fmt::format("{} was not measured, so it stands for its nearest measured ancestor {}, {}",
                       codeSpan(standIn.revision), commitReference(standIn.commit),
                       standIn.distance == 0
                           ? "where it left the main line"
                           : counted(static_cast<std::size_t>(*standIn.distance), "commit")
                                 + " earlier");
}

std::string targetText(const Baseline &baseline)
{
    return baseline.targetBranch.empty() ? "main" : codeSpan(baseline.targetBranch);
}

std::vector<std::string> differencesOfBuilds(const Baseline &baseline)
{
    std::vector<std::string> sentences;
    const auto add = [&](const auto *remark) {
        if (remark && remark->base != remark->head && !remark->base.contains("")
            && !remark->head.contains(""))
            sentences.push_back(fmt::format("{} went from {} to {}.", codeSpan(remark->tag),
                                            pinsText(remark->base), pinsText(remark->head)));
    };
    for (const BaselineRemark &remark : baseline.remarks) {
        add(std::get_if<remarks::PinsDiffer>(&remark));
        add(std::get_if<remarks::ConditionsDiffer>(&remark));
    }
    return sentences;
}

} // namespace benchtrail
