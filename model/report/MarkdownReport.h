#pragma once

#include "model/verdicts/Comparison.h"

namespace benchtrail {

struct MarkdownOptions
{
    /// How many models stand above the fold.
    std::size_t top = 10;
    /// Goes into the hidden marker by which a workflow finds its earlier comment.
    std::string commentId = "default";
};

/// The PR comment, within GitHub's size limit whatever the input.
std::string reportMarkdown(const Report &report, const MarkdownOptions &options = {});

} // namespace benchtrail
