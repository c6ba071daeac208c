#pragma once

#include <string>
#include <string_view>

namespace benchtrail {

/// Whether git would take it for a remote rather than a path: https://…, ssh://…, user@host:path.
bool isUrl(std::string_view location);
bool isWebAddress(std::string_view text);
/// Without the user name and password, which may be a token.
std::string withoutCredentials(std::string_view url);
/// The web page of a repository, from the URL of a remote; empty if it has none.
std::string webAddressOf(std::string_view remoteUrl);
/// Fills {commit} in. Empty for a label, or with no pattern.
std::string commitAddress(std::string_view pattern, std::string_view commit);

} // namespace benchtrail
