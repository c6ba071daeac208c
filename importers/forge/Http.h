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
    /// The names and the plain values of a GET's query.
    std::vector<std::pair<std::string, std::string>> query;
    std::vector<std::string> headers;
    std::string jsonBody;
};

struct HttpAnswer
{
    int status = 0;
    std::string body;
};

/// Goes through the curl program, so that the machine's certificates and proxies apply. It follows
/// no redirect. Throws MachineError if no answer comes.
HttpAnswer sendHttp(const HttpRequest &request, Progress &progress);

} // namespace benchtrail
