#include "importers/formats/IreeNames.h"

#include "model/base/Text.h"
#include "model/results/Model.h"

namespace benchtrail {

IreeName parseIreeName(std::string_view name)
{
    name = trimmed(name);
    if (name.ends_with(".json"))
        name.remove_suffix(5);
    const auto slash = name.rfind('/');
    const std::string_view folder = slash == std::string_view::npos ? "" : name.substr(0, slash);

    IreeName parsed;
    std::vector<std::string> kept;
    const std::vector<std::string_view> words =
        split(name.substr(folder.empty() ? 0 : slash + 1), '_');
    const auto isRole = [](std::string_view word) {
        return word == "benchmark" || word == "compstat";
    };
    for (const std::string_view word : words) {
        const bool isUnlistedCard =
            word.size() >= 5 && word.starts_with("mi") && parseNumber(word.substr(2, 3));
        if (isTarget(word) || isUnlistedCard
            || (!contains(word, "cpu") && !targetOfCard(word).empty())) {
            parsed.machine = word;
            parsed.target = isTarget(word) ? std::string(word) : targetOfCard(word);
        } else if (!isRole(word) && word != "rocm") {
            kept.emplace_back(word);
        }
    }
    // If only the role is left of the file's name, the folder is the benchmark:
    // llama/compstat_gfx942.json is llama.
    const std::string rest = joined(kept, "_");
    const char *link = folder.empty() || rest.empty() ? "" : isRole(words.front()) ? "_" : "/";
    parsed.benchmark = std::string(folder) + link + rest;
    return parsed;
}

} // namespace benchtrail
