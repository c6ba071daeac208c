#pragma once

#include <span>
#include <string>
#include <vector>

namespace benchtrail {

/// Describes a view of the window by names rather than row ids, so that it works in any copy of the
/// project. An empty field keeps its default.
struct ViewLink
{
    std::string screen;
    std::string incident;
    std::string model;
    std::string machine;
    std::string commit;
    std::string range;
    std::string filter;
    std::string onlyMachine;
    std::string days;
    std::string base;
    std::string head;
    std::string against;
    std::string across;
    std::string family;
    std::string metric;
    std::string sweptKey;
    std::string ratioKey;
};

/// A flag of `benchtrail open`.
struct LinkFlag
{
    const char *name;
    const char *valueName;
    const char *help;
    std::string ViewLink::*field;
    /// The allowed values, separated by spaces. Empty if any value is allowed.
    const char *choices = "";
};

std::span<const LinkFlag> linkFlags();

/// Returns one argument for each field that is set, such as --model=sdxl/unet.
std::vector<std::string> argumentsOf(const ViewLink &link);

} // namespace benchtrail
