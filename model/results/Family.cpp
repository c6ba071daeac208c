#include "model/results/Family.h"

#include "model/base/Pattern.h"
#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace benchtrail {
namespace {

bool isSamplingOption(std::string_view part)
{
    return part.starts_with("repeats:") || part.starts_with("iterations:")
           || part.starts_with("min_time:") || part.starts_with("min_warmup_time:");
}

bool isClockOption(std::string_view part)
{
    return part == "real_time" || part == "manual_time" || part == "process_time";
}

/// Parses the parameters in "N=16", "batch size=8" or "NN 8x8x8 alpha=2 beta=1", and returns the
/// text before them.
std::string_view takeKeyedParameters(std::string_view part, std::vector<Parameter> &parameters)
{
    std::size_t equals = part.find('=');
    if (equals == std::string_view::npos || equals == 0)
        return part;
    const auto keyStart = [&](std::size_t at) { return part.rfind(' ', at) + 1; };
    std::size_t start = keyStart(equals);
    if (equals == part.rfind('=') && std::ranges::none_of(part.substr(0, start), isDigit))
        start = 0;
    const std::string_view head = trimmed(part.substr(0, start));
    while (equals != std::string_view::npos) {
        const std::size_t next = part.find('=', std::min(part.find(' ', equals), part.size()));
        const std::size_t end = next == std::string_view::npos ? part.size() : keyStart(next);
        parameters.push_back({std::string(part.substr(start, equals - start)),
                              std::string(trimmed(part.substr(equals + 1, end - equals - 1)))});
        start = end;
        equals = next;
    }
    return head;
}

void addPositional(std::string_view value, std::vector<Parameter> &parameters)
{
    const auto earlier = std::ranges::count_if(
        parameters, [](const Parameter &one) { return one.key.starts_with("arg"); });
    parameters.push_back({fmt::format("arg{}", earlier), std::string(trimmed(value))});
}

/// Parses a shape such as "NT 128x256x64", which follows the name of a BLAS library.
bool takeBlasShape(std::string_view part, std::vector<Parameter> &parameters)
{
    static const Pattern shape(R"(^(?:([NTC])([NTC])? )?(\d+)(?:x(\d+))?(?:x(\d+))?$)");
    const Pattern::Groups found = shape.find(part);
    constexpr std::array keys = {"transA", "transB", "m", "n", "k"};
    for (std::size_t i = 1; i < found.size(); ++i) {
        if (!found[i].empty())
            parameters.push_back({keys.at(i - 1), found[i]});
    }
    return !found.empty();
}

/// Reads the brackets of pytest's `test_add[f16]`, asv's `suite.time_add(8, 'f16')` and
/// compute-benchmarks' `Submit(api=l0 Kernels=10)`, but not those of a kernel's signature.
std::string_view takeBracketed(std::string_view part, std::vector<Parameter> &parameters)
{
    const std::size_t open = part.find_first_of("([");
    if (open == std::string_view::npos || !part.ends_with(part[open] == '(' ? ')' : ']'))
        return part;
    const std::string_view head = part.substr(0, open);
    const std::string_view inside = part.substr(open + 1, part.size() - open - 2);
    if (head.empty() || head.find_first_of(" <") != std::string_view::npos)
        return part;
    if (part[open] == '[' && contains(head, "test")) {
        addPositional(inside, parameters);
    } else if (part[open] == '(' && contains(head, ".")) {
        for (const std::string_view value : split(inside, ','))
            addPositional(value, parameters);
    } else if (std::vector<Parameter> keyed; takeKeyedParameters(inside, keyed).empty()) {
        parameters.insert(parameters.end(), keyed.begin(), keyed.end());
    } else {
        return part;
    }
    return head;
}

/// Parses the parameters in one `/`-separated part of a name, other than the first. Returns the
/// rest of the part, which belongs to the family's name.
std::string_view takeParameters(std::string_view part, Family &family)
{
    static const Pattern named(R"(^([A-Za-z_][\w ]*): ?([^:].*)$)");
    static const Pattern shape(R"(^\d+(?:x\d+)+$)");
    if (isSamplingOption(part) || isClockOption(part))
        return {};
    std::vector<Parameter> keyed;
    part = takeKeyedParameters(part, keyed);
    const bool isBlas = family.name.ends_with("hipblaslt") || family.name.ends_with("rocblas");
    if (isBlas && takeBlasShape(part, family.parameters)) {
        part = {};
    } else if (!part.empty() && !isLetter(part.front()) && parseNumber(part)) {
        addPositional(std::exchange(part, {}), family.parameters);
    } else if (!shape.find(part).empty()) {
        family.parameters.push_back({"shape", std::string(std::exchange(part, {}))});
    } else if (const Pattern::Groups found = named.find(part); !found.empty()) {
        family.parameters.push_back({found[1], found[2]});
        part = {};
    }
    family.parameters.insert(family.parameters.end(), keyed.begin(), keyed.end());
    return part;
}

void appendPart(std::string &name, std::string_view part)
{
    if (!part.empty())
        name.append(name.empty() ? "" : "/").append(part);
}

} // namespace

Family familyInName(std::string_view benchmark)
{
    Family family;
    for (std::string_view part : split(benchmark, '/')) {
        part = takeBracketed(part, family.parameters);
        appendPart(family.name, family.name.empty() ? part : takeParameters(part, family));
    }
    return family;
}

std::optional<double> numberOfParameter(std::string_view value)
{
    const bool isPower = value.starts_with("2^");
    std::optional<double> number = parseNumber(value.substr(isPower ? 2 : 0));
    if (number && isPower)
        number = std::exp2(*number);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

Family splitKeyedParameters(std::string_view benchmark)
{
    Family family;
    for (const std::string_view part : split(benchmark, '/'))
        appendPart(family.name,
                   family.name.empty() ? part : takeKeyedParameters(part, family.parameters));
    return family;
}

std::string withoutSamplingOptions(std::string_view benchmark)
{
    std::string name;
    for (const std::string_view part : split(benchmark, '/'))
        appendPart(name, isSamplingOption(part) ? "" : part);
    return name;
}

StatedFamily familyAfterRenaming(const StatedFamily &family, std::string_view before,
                                 std::string_view after)
{
    if (!family || before == after)
        return family;
    Family renamed = *family;
    if (after.ends_with(before)) {
        renamed.name.insert(0, after.substr(0, after.size() - before.size()));
    } else if (!after.starts_with(before) || after[before.size()] != '/'
               || !takeKeyedParameters(after.substr(before.size() + 1), renamed.parameters)
                       .empty()) {
        return nullptr;
    }
    return std::make_shared<const Family>(std::move(renamed));
}

} // namespace benchtrail
