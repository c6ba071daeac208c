#pragma once

#include <string_view>

namespace benchtrail {

/// The part of a web site that a file seems to be, judging by its name. Results often share a
/// branch or a folder with a site.
enum class SitePart {
    None,
    /// A page, a style sheet, a picture or the like. It never holds results.
    Asset,
    /// JavaScript. It is code, unless it is the data.js of github-action-benchmark.
    Script,
    /// Markdown or the like. It may hold results, but more often quotes pieces of them.
    Prose,
};

/// Returns SitePart::None for a path that does not look like part of a site.
SitePart sitePartOf(std::string_view path);

/// Whether such a file could hold a table of results. In prose, only a Markdown table can.
bool mayHoldTable(SitePart part, std::string_view text);

/// Whether a script starts as a data.js or another result file does, rather than as code.
bool startsLikeResults(std::string_view script);

} // namespace benchtrail
