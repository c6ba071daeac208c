#include "model/triage/Incident.h"

#include <array>

namespace benchtrail {

std::string_view nameOf(EvidenceKind kind)
{
    static constexpr std::array names = {"dispatches_moved", "pin_moved", "revision_changed",
                                         "driver_changed", "one_machine"};
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace benchtrail
