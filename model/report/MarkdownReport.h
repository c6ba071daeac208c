#pragma once

#include "model/verdicts/Comparison.h"

namespace benchtrail {

struct MarkdownOptions
{
    /// How many models stand above the fold.
    std::size_t top = 10;
    /// Goes into the hidden marker by which a workflow finds its earlier comment.
    std::string commentId = "default";
    /// The web page of the job that measured the head, if there is one.
    std::string jobAddress;
};

/// The PR comment, within GitHub's size limit whatever the input.
std::string reportMarkdown(const Report &report, const MarkdownOptions &options = {});

/// The last line of the comment, by which it is found again.
std::string commentMarker(std::string_view commentId);

} // namespace benchtrail
