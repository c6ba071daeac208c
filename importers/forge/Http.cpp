#include "importers/forge/Http.h"

#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/base/Process.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <array>

namespace benchtrail {

HttpAnswer sendHttp(const HttpRequest &request, Progress &progress)
{
    static constexpr std::array methods = {"GET", "POST", "PATCH", "PUT"};
    const ScratchFolder folder;
    // The headers hold the token, so they go in a file: every user of the machine can read a
    // command line.
    writeFile(folder.path() / "headers",
              joined(request.headers, "\n") + "\nContent-Type: application/json\n");
    std::vector<std::string> command = {"curl",
                                        "--disable",
                                        "--silent",
                                        "--show-error",
                                        "--globoff",
                                        "--proto",
                                        "=https,http",
                                        "--max-time",
                                        "60",
                                        "--header",
                                        "@headers",
                                        "--output",
                                        "answer",
                                        "--write-out",
                                        "%{http_code}",
                                        "--request",
                                        methods.at(static_cast<std::size_t>(request.method))};
    for (const auto &[name, value] : request.query)
        command.insert(command.end(),
                       {"--get", "--data-urlencode", fmt::format("{}={}", name, value)});
    if (request.method != HttpMethod::Get) {
        writeFile(folder.path() / "body", request.jsonBody);
        command.insert(command.end(), {"--data-binary", "@body"});
    }
    // A POST that seems to fail may still have taken effect, so it is never retried.
    if (request.method != HttpMethod::Post)
        command.insert(command.end(), {"--retry", "2", "--retry-max-time", "30"});
    command.insert(command.end(), {"--url", request.url});

    const ProcessOutcome outcome = runProcess(
        {.command = command, .folder = folder.path(), .phase = "Asking the forge"}, progress);
    if (!outcome.succeeded())
        throw MachineError("curl " + outcome.describeFailure());
    const std::filesystem::path answer = folder.path() / "answer";
    return {static_cast<int>(parseNumber(outcome.out).value_or(0)),
            std::filesystem::exists(answer) ? readFile(answer) : ""};
}

} // namespace benchtrail
