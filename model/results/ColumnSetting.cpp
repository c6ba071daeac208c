#include "model/results/ColumnSetting.h"

#include "model/base/Text.h"

namespace benchtrail {

std::string_view nameOf(ColumnRole role)
{
    static constexpr std::array names = {"name", "parameter", "result", "output", "spread"};
    return names.at(static_cast<std::size_t>(role));
}

std::string ColumnSetting::text() const
{
    return std::string(nameOf(role)) + (unit.empty() ? "" : ":" + unit);
}

std::optional<ColumnSetting> parseColumnSetting(std::string_view text)
{
    const std::size_t colon = text.find(':');
    const std::string word = lowerCase(trimmed(text.substr(0, colon)));
    const std::string unit(colon == std::string_view::npos ? "" : trimmed(text.substr(colon + 1)));
    for (const ColumnRole role : columnRoles) {
        if (word == nameOf(role) && (unit.empty() || role == ColumnRole::Result))
            return ColumnSetting{role, unit};
    }
    return std::nullopt;
}

} // namespace benchtrail
