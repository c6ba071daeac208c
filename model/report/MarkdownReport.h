#pragma once

#include "model/verdicts/Comparison.h"

namespace benchtrail {

struct MarkdownOptions
{
    /// How many models are shown outside the collapsed sections.
    std::size_t top = 10;
    /// The id in the hidden marker by which a workflow finds its earlier comment.
    std::string commentId = "default";
    /// The web page of the job that measured the head, if there is one.
    std::string jobAddress;
};

/// Returns the PR comment, or the release notes if the report has a release. The text stays within
/// GitHub's size limit for any input.
std::string reportMarkdown(const Report &report, const MarkdownOptions &options = {});

/// Returns the hidden marker that ends the comment, by which the comment is found again.
std::string commentMarker(std::string_view commentId);

} // namespace benchtrail
