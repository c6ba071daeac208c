#include "importers/files/SiteFiles.h"

#include "model/base/Text.h"

#include <algorithm>
#include <array>
#include <string>

namespace benchtrail {

SitePart sitePartOf(std::string_view path)
{
    const std::string lower = '/' + lowerCase(path);
    const auto endsIn = [&](std::initializer_list<std::string_view> endings) {
        return std::ranges::any_of(endings,
                                   [&](std::string_view end) { return lower.ends_with(end); });
    };
    if (endsIn({".html", ".htm", ".xhtml", ".xml", ".css", ".scss", ".webmanifest"})
        || endsIn({".js.map", ".mjs.map", ".css.map", ".min.map", ".wasm", "/objects.inv"})
        || endsIn({".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".ico"})
        || endsIn({".woff", ".woff2", ".ttf", ".otf", ".eot", ".pdf", ".mp4", ".webm"}))
        return SitePart::Asset;
    if (endsIn({".js", ".mjs", ".cjs"}))
        return SitePart::Script;
    // Sphinx publishes a copy of each page's source.
    if (endsIn({".txt"}) && contains(lower, "/_sources/"))
        return endsIn({".rst.txt", ".md.txt", ".ipynb.txt"}) ? SitePart::Asset : SitePart::Prose;
    return endsIn({".md", ".markdown", ".mdx", ".rst"}) ? SitePart::Prose : SitePart::None;
}

bool mayHoldTable(SitePart part, std::string_view text)
{
    return part == SitePart::None || (part == SitePart::Prose && contains(text, "|"));
}

bool startsLikeResults(std::string_view script)
{
    script = trimmed(script);
    if (!script.starts_with('{'))
        return script.starts_with("window.BENCHMARK_DATA");
    constexpr std::array firstKeys = {R"("lastUpdate")", R"("repoUrl")", R"("entries")",
                                      R"("context")", R"("benchmarks")"};
    const std::string_view members = trimmed(script.substr(1));
    return std::ranges::any_of(firstKeys,
                               [&](const char *key) { return members.starts_with(key); });
}

} // namespace benchtrail
