#pragma once

#include <string_view>

namespace benchtrail {

/// What its name says of a file that may belong to a web site, which often shares a branch or a
/// folder with results.
enum class SitePart {
    None,
    /// A page, a style, a picture or the like. It holds no results.
    Asset,
    /// Code, unless it is a data.js.
    Script,
    /// Markdown or the like. It may hold results, but more often quotes pieces of them.
    Prose,
};

SitePart sitePartOf(std::string_view path);

/// Whether a table of results could stand in such a file: in prose only between bars.
bool mayHoldTable(SitePart part, std::string_view text);

/// Whether a script starts as a data.js or another result file does, rather than as code.
bool startsLikeResults(std::string_view script);

} // namespace benchtrail
