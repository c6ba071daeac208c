#pragma once

#include "model/results/Family.h"

#include <set>
#include <string>

namespace benchtrail {

/// The keys that tell results apart in addition to their family's parameters.
namespace coordinates {
inline constexpr const char *revision = "revision";
inline constexpr const char *machine = "machine";
} // namespace coordinates

/// Whether two parameter values are equal as text or as numbers, as 1024 and 2^10 are.
bool isSameValue(const std::string &one, const std::string &other);

/// Numbers by their size, and after them texts in natural order.
struct ValueOrder
{
    bool operator()(const std::string &one, const std::string &other) const;
};

using ParameterValues = std::set<std::string, ValueOrder>;

bool areNumbers(const ParameterValues &values);

/// Returns the parameter with this key, or null. If no key matches exactly, case is ignored.
const Parameter *parameterOf(const Family &family, std::string_view key);

} // namespace benchtrail
