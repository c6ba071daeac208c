#include "model/results/Addresses.h"

#include "model/base/Text.h"
#include "model/results/Commit.h"

#include <fmt/format.h>

namespace benchtrail {

bool isUrl(std::string_view location)
{
    const std::string_view front = location.substr(0, location.find_first_of("/:"));
    const std::string_view rest = location.substr(front.size());
    return rest.starts_with("://") || (contains(front, "@") && rest.starts_with(':'));
}

bool isWebAddress(std::string_view text)
{
    return text.starts_with("https://") || text.starts_with("http://");
}

std::string withoutCredentials(std::string_view url)
{
    if (!isWebAddress(url))
        return std::string(url);
    const std::size_t host = url.find("://") + 3;
    const std::size_t at = url.substr(0, url.find('/', host)).rfind('@');
    return fmt::format("{}{}", url.substr(0, host),
                       url.substr(at == std::string_view::npos ? host : at + 1));
}

std::string webAddressOf(std::string_view remoteUrl)
{
    while (remoteUrl.ends_with('/'))
        remoteUrl.remove_suffix(1);
    if (remoteUrl.ends_with(".git"))
        remoteUrl.remove_suffix(4);
    if (isWebAddress(remoteUrl))
        return withoutCredentials(remoteUrl);
    const bool hasScheme = remoteUrl.starts_with("ssh://");
    if (!isUrl(remoteUrl) || (!hasScheme && contains(remoteUrl, "://")))
        return {};
    remoteUrl.remove_prefix(hasScheme ? 6 : 0);
    remoteUrl.remove_prefix(remoteUrl.find('@') + 1);
    const std::size_t path = remoteUrl.find(hasScheme ? '/' : ':');
    return fmt::format("https://{}/{}", remoteUrl.substr(0, remoteUrl.find_first_of(":/")),
                       remoteUrl.substr(path + 1));
}

std::string commitAddress(std::string_view pattern, std::string_view commit)
{
    constexpr std::string_view field = "{commit}";
    const std::size_t start = pattern.find(field);
    if (start == std::string_view::npos || !looksLikeHash(commit))
        return {};
    return std::string(pattern).replace(start, field.size(), commit);
}

} // namespace benchtrail
