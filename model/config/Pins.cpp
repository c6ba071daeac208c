#include "model/config/Pins.h"

#include "model/base/Text.h"

#include <algorithm>

namespace benchtrail {

Tags pinsAmong(const Tags &tags, const Rules &rules)
{
    Tags pins = tags;
    std::erase_if(pins, [&](const auto &tag) {
        return tag.second.empty() || !rules.pins.contains(tag.first);
    });
    return pins;
}

bool pinsAgree(std::string_view ofRun, std::string_view inSource)
{
    const std::string pin = normalCommitName(ofRun);
    if (pin == trimmed(inSource))
        return true;
    for (const std::string_view line : split(inSource, '\n')) {
        std::string words(line.substr(0, line.find('#'))); // a comment often holds the former pin
        std::ranges::replace_if(
            words,
            [](char c) {
                return contains("\t\r\"',:=@()[]{}", {&c, 1});
            },
            ' ');
        for (const std::string_view written : split(words, ' ')) {
            if (isSameCommit(normalCommitName(written), pin))
                return true;
        }
    }
    return false;
}

bool pinsContradict(const Tags &ofRun, const Tags &other)
{
    return std::ranges::any_of(ofRun, [&](const auto &pin) {
        const auto found = other.find(pin.first);
        return found != other.end() && !pinsAgree(pin.second, found->second);
    });
}

} // namespace benchtrail
