#include "model/report/MarkdownReport.h"

#include "model/base/Text.h"
#include "model/report/BaselineText.h"
#include "model/report/MarkdownText.h"
#include "model/report/ReleaseNotes.h"
#include "model/report/Summary.h"
#include "model/report/Why.h"
#include "model/report/comment/CommentTable.h"
#include "model/report/comment/Headline.h"
#include "model/results/SkippedChecks.h"
#include "model/verdicts/KernelVerdicts.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

namespace benchtrail {

namespace {

/// GitHub limits a comment to 65,536 characters. These budgets leave room for the sentences and the
/// commands.
constexpr std::size_t bytesForTables = 40'000;
constexpr std::size_t bytesForComparisons = 53'000;
constexpr std::size_t missingAboveFold = 3;
constexpr std::size_t rerunsAboveFold = 5;
constexpr std::size_t longestCommand = 2'000;

using Blocks = std::vector<std::string>;
using Lines = std::vector<ModelLine>;

std::string baselineSentence(const Baseline &baseline)
{
    if (baseline.label.empty())
        return fmt::format("There is no baseline, because {}.", whyText(baseline));
    if (baseline.label == "goldens")
        return fmt::format("Against the goldens, {}.", whyText(baseline));
    // Show only the last part of an absolute path, since the CI runner's folders mean nothing to
    // the reader.
    const std::filesystem::path path = std::filesystem::path(baseline.label).lexically_normal();
    std::string base = codeSpan(
        path.is_absolute() ? (path.has_filename() ? path : path.parent_path()).filename().string()
                           : baseline.label);
    if (!baseline.commit.empty())
        base = baseline.label == shortName(baseline.commit)
                   ? commitReference(baseline.commit)
                   : fmt::format("{} ({})", base, commitReference(baseline.commit));
    return fmt::format("Against {}, {}.", base, whyText(baseline, MainIsNamed::Yes));
}

std::string whyParagraph(const Comparison &comparison)
{
    std::vector<std::string> sentences;
    if (comparison.count(Verdict::Regression) + comparison.count(Verdict::Improvement) > 0)
        sentences = differencesOfBuilds(comparison.baseline);
    if (const std::vector<const Explanation *> news = explanationsOfNews(comparison); !news.empty())
        sentences.push_back(whyOf(news));
    return sentences.empty() ? "" : "**Why:** " + joined(sentences, " ");
}

/// The Markdown for one comparison: the blocks that are always shown, and the collapsed sections
/// (folds).
class ComparisonBlocks
{
public:
    ComparisonBlocks(const Report &report, const Comparison &comparison, std::size_t top)
        : m_comparison(comparison), m_lines(linesOf(comparison)),
          m_budget(bytesForTables / report.comparisons.size())
    {
        if (report.comparisons.size() > 1)
            shown.push_back(
                fmt::format("#### Against {}\n", codeSpan(elided(comparison.against, 30))));
        addChanges(top);
        if (const std::string why = whyParagraph(comparison); !why.empty())
            shown.push_back(why + detailsCommand(report) + "\n");
        addReruns(std::min(top, rerunsAboveFold));
        shown.push_back(fmt::format(
            "{} {} of {} compared.{}\n", baselineSentence(comparison.baseline),
            withThousands(static_cast<long long>(comparison.comparedCount())),
            counted(comparison.rows.size(), "result"), blindMachinesSentence(comparison)));
        addFolds();
    }

    Blocks shown;
    Blocks folds;

private:
    std::string table(const Lines &lines)
    {
        return commentTable(lines, m_comparison.baseline, m_budget);
    }

    /// Removes and returns the lines of the first `modelCount` models in a section.
    Lines take(Section section, std::size_t modelCount = SIZE_MAX,
               std::span<const std::string> exceptMachines = {})
    {
        Lines taken;
        std::set<std::string> models;
        std::erase_if(m_lines, [&](const ModelLine &line) {
            if (line.section() != section || std::ranges::count(exceptMachines, line.machine) > 0
                || (models.size() == modelCount && !models.contains(line.benchmark)))
                return false;
            models.insert(line.benchmark);
            taken.push_back(line);
            return true;
        });
        return taken;
    }

    void addChanges(std::size_t top)
    {
        const std::vector<std::string> silent = silentMachines(m_lines);
        Lines lines = take(Section::Moved, top);
        // Accepted changes have their own quota, so that other changes never push them out of the
        // reviewer's sight.
        for (const Lines &more : {take(Section::Accepted, top),
                                  take(Section::Missing, std::min(top, missingAboveFold), silent)})
            lines.insert(lines.end(), more.begin(), more.end());
        if (!lines.empty())
            shown.push_back(table(lines));
    }

    void addReruns(std::size_t top)
    {
        const Lines lines = take(Section::WorthRerun, top);
        if (lines.empty())
            return;
        shown.emplace_back("One run cannot tell these from noise. A second that agrees confirms a "
                           "change beyond the usual noise, and one that does not clears it.\n");
        shown.push_back(table(lines));
    }

    /// Offers the `explain` command only for stored kernels, since only those are available in the
    /// reader's checkout.
    std::string detailsCommand(const Report &report) const
    {
        const std::vector<const Explanation *> news = explanationsOfNews(m_comparison);
        if (news.empty() || report.rerunNeedsJobFiles)
            return {};
        const Explanation::Place &place = news.front()->place;
        return looksLikeHash(place.baseCommit) && looksLikeHash(place.headCommit)
                   ? fmt::format(" Details: `benchtrail explain {} {}`",
                                 shortName(place.baseCommit), shortName(place.headCommit))
                   : "";
    }

    void fold(Section section, std::string_view noun, std::string_view ending)
    {
        if (const Lines lines = take(section); !lines.empty())
            folds.push_back(folded(
                fmt::format("{} {}", counted(modelsOf(lines).size(), noun), ending), table(lines)));
    }

    void foldWithinBand()
    {
        const Lines lines = take(Section::WithinBand);
        std::set<const Row *> rows;
        for (const ModelLine &line : lines) {
            for (const Row *row : line.rows) {
                if (sectionOf(*row) == Section::WithinBand)
                    rows.insert(row);
            }
        }
        if (rows.empty())
            return;
        const auto limited =
            static_cast<std::size_t>(std::ranges::count_if(rows, &Row::isBandALimit));
        folds.push_back(folded(fmt::format("{} within {} {}", counted(rows.size(), "result"),
                                           rows.size() == 1 ? "its" : "their",
                                           limited == 0             ? "noise"
                                           : limited == rows.size() ? "limit"
                                                                    : "noise or limit"),
                               table(lines)));
    }

    void addFolds()
    {
        fold(Section::Moved, "more model", "with changes");
        fold(Section::Accepted, "more model", "with accepted changes");
        fold(Section::Missing, "more model", "missing");
        fold(Section::WorthRerun, "more model", "worth a rerun");
        fold(Section::MovedWithTarget, "model", "that moved with the target branch");
        foldWithinBand();
        fold(Section::Quiet, "model", "with unchanged or new results");
        if (!m_comparison.rows.empty())
            folds.push_back(folded("How this was judged", methodLine(m_comparison) + "\n"));
    }

    const Comparison &m_comparison;
    /// The lines that have not been put in a table yet.
    Lines m_lines;
    MarkdownBudget m_budget;
};

std::string howToRunAgain(const Report &report, const MarkdownOptions &options)
{
    Blocks parts;
    if (!report.headCommit.empty())
        parts.push_back(
            fmt::format("This measured {}{}.\n", commitReference(report.headCommit),
                        report.headSubject.empty() ? "" : " " + codeSpan(report.headSubject)));
    if (!options.jobAddress.empty())
        parts.push_back(
            fmt::format("To measure it again, rerun [its job](<{}>).\n", options.jobAddress));
    else if (report.rerunNeedsJobFiles)
        parts.emplace_back("To measure it again, rerun the job that made these results.\n");
    if (!report.rerunNeedsJobFiles && !report.rerunCommand.empty()
        && report.rerunCommand.size() <= longestCommand)
        parts.push_back("To repeat this comparison:\n\n" + codeBlock(report.rerunCommand));
    return joined(parts, "\n");
}

/// Returns the blocks of the PR comment, starting with its headline.
Blocks commentBlocks(const Report &report, const MarkdownOptions &options)
{
    Blocks blocks = {headlineOf(report) + "\n"};
    std::size_t room = bytesForComparisons;
    const std::string accept = acceptCommand(report);
    for (const Comparison &comparison :
         report.isHeadEmpty ? std::span<const Comparison>() : report.comparisons) {
        ComparisonBlocks section(report, comparison, options.top);
        if (!accept.empty() && &comparison == &report.comparisons.back())
            section.shown.push_back(
                folded("If this is intended",
                       "Run this in your checkout, and commit the goldens that it writes:\n\n"
                           + codeBlock(accept)));
        std::string text = joined(section.shown, "\n") + "\n" + joined(section.folds, "\n");
        if (text.size() > room) {
            blocks.emplace_back(
                "The remaining comparisons are omitted to fit a comment; `--json` has them all.\n");
            break;
        }
        room -= text.size();
        blocks.push_back(std::move(text));
    }
    return blocks;
}

} // namespace

std::string commentMarker(std::string_view commentId)
{
    std::string id(commentId.substr(0, 100));
    // Replace any other character, since it could end the HTML comment.
    std::ranges::replace_if(
        id,
        [](char c) {
            return !isLetter(c) && !isDigit(c) && !contains("-_./", {&c, 1});
        },
        '_');
    return fmt::format("<!-- benchtrail:{} -->", id);
}

std::string reportMarkdown(const Report &report, const MarkdownOptions &options)
{
    Blocks blocks = report.release ? releaseNotes(report, bytesForComparisons * 3 / 4)
                                   : commentBlocks(report, options);
    if (!report.skippedChecks.empty())
        blocks.insert(blocks.begin() + 1, fmt::format("> {}\n", skippedChecksNotice(codeSpan(elided(
                                                                    report.skippedChecks, 200)))));
    if (report.isSynthetic)
        blocks.insert(blocks.begin() + 1, fmt::format("> {}\n", syntheticNotice));
    if (const std::string again = howToRunAgain(report, options); !again.empty())
        blocks.push_back(folded("Run it again", again));
    blocks.push_back(commentMarker(options.commentId) + "\n");
    return joined(blocks, "\n");
}

} // namespace benchtrail
