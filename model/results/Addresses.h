#pragma once

#include <string>
#include <string_view>

namespace benchtrail {

/// Whether git would treat the location as a remote, not a path: https://…, ssh://…,
/// user@host:path.
bool isUrl(std::string_view location);
bool isWebAddress(std::string_view text);
/// Removes the user name and password, which may be a token, from an HTTP or HTTPS URL.
std::string withoutCredentials(std::string_view url);
/// The web page of a repository, from the URL of a remote; empty if it has none.
std::string webAddressOf(std::string_view remoteUrl);
/// Replaces {commit} in the pattern. Returns an empty string if the pattern lacks it, or if the
/// commit is a label rather than a hash.
std::string commitAddress(std::string_view pattern, std::string_view commit);

} // namespace benchtrail
