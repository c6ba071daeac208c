#include "model/base/Spelling.h"

#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace benchtrail {

std::size_t editDistance(std::string_view glob, std::string_view name)
{
    std::vector<std::size_t> row(name.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above = row;
    std::vector<std::size_t> twoAbove = row;
    for (std::size_t g = 0; g < glob.size(); ++g) {
        twoAbove.swap(above);
        above.swap(row);
        const std::size_t cost = glob[g] == '*' ? 0 : 1;
        row[0] = above[0] + cost;
        for (std::size_t n = 0; n < name.size(); ++n) {
            row[n + 1] = std::min(
                {above[n + 1] + cost, row[n] + cost, above[n] + (glob[g] == name[n] ? 0 : cost)});
            if (g > 0 && n > 0 && glob[g] == name[n - 1] && glob[g - 1] == name[n])
                row[n + 1] = std::min(row[n + 1], twoAbove[n - 1] + 1);
        }
    }
    return row.back();
}

const std::string *nearestName(std::string_view typed, std::span<const std::string> known)
{
    const std::string whole = lowerCase(typed);
    const auto letters = static_cast<std::size_t>(
        std::ranges::count_if(whole, [](char c) { return c != '*' && c != '-'; }));
    // Try the text as a whole name first, and then as a part of one, such as unet for sdxl/unet.
    // Among equally near names, the shortest has the least that was not typed.
    for (const auto &[glob, allowed] :
         {std::pair(whole, std::min<std::size_t>(letters / 3, 3)),
          std::pair("*" + whole + "*", std::min<std::size_t>(letters / 6, 2))}) {
        const std::string *nearest = nullptr;
        std::size_t least = allowed + 1;
        for (const std::string &name : letters > 1 ? known : std::span<const std::string>()) {
            if (const std::size_t distance = editDistance(glob, lowerCase(name));
                distance < least
                || (nearest && distance == least && name.size() < nearest->size())) {
                least = distance;
                nearest = &name;
            }
        }
        if (nearest)
            return nearest;
    }
    return nullptr;
}

std::string didYouMean(std::string_view typed, std::span<const std::string> known)
{
    const std::string *nearest = nearestName(typed, known);
    return nearest ? fmt::format(" Did you mean {}?", *nearest) : "";
}

} // namespace benchtrail
