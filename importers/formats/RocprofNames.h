#pragma once

#include <string>
#include <string_view>

namespace benchtrail {

/// Removes the suffix of a kernel descriptor. rocprof v1 reports the descriptor's name, and v3 the
/// kernel's.
inline std::string withoutDescriptor(std::string_view name)
{
    for (const std::string_view ending : {" [clone .kd]", ".kd"})
        name.remove_suffix(name.ends_with(ending) ? ending.size() : 0);
    return std::string(name);
}

} // namespace benchtrail
