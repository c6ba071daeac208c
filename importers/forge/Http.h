#pragma once

#include "model/base/Progress.h"

#include <string>
#include <utility>
#include <vector>

namespace benchtrail {

enum class HttpMethod { Get, Post, Patch, Put };

struct HttpRequest
{
    HttpMethod method = HttpMethod::Get;
    std::string url;
    /// The query parameters of a GET request, as names and values that are not yet URL-encoded.
    std::vector<std::pair<std::string, std::string>> query;
    std::vector<std::string> headers;
    std::string jsonBody;
};

struct HttpAnswer
{
    int status = 0;
    std::string body;
};

/// Sends the request with the curl program, so that the machine's certificates and proxies apply.
/// Redirects are not followed. Throws MachineError if there is no response.
HttpAnswer sendHttp(const HttpRequest &request, Progress &progress);

} // namespace benchtrail
