#pragma once

#include "importers/ResultList.h"
#include "importers/text/Json.h"

#include <variant>

namespace benchtrail {

/// Returns nothing for null and for "N/A".
std::optional<double> numberInCell(const Json &cell);

/// Sorts the rows of a job summary into a run for each card and each compile target.
class IreeRuns
{
public:
    /// `testName` is the name as IREE writes it. A retry repeats the name, and adds a sample. The
    /// value and the golden are in `unit`.
    void add(std::string_view testName, std::string_view metric, std::string_view unit,
             std::variant<double, Status> outcome, std::optional<double> golden,
             std::optional<double> tolerance);

    std::vector<Run> take(const char *suite);

private:
    struct Device
    {
        std::string target;
        ResultList results;
    };
    std::map<std::string, Device> m_devices;
};

} // namespace benchtrail
