#pragma once

#include "app/cli/Command.h"
#include "app/workflows/comparing/Compare.h"

#include <string>
#include <vector>

namespace benchtrail {

/// --against and --fail-on, which `compare` and `ci` share.
class GateFlags
{
public:
    void addTo(Usage &usage);
    bool isAsked(std::string_view gate) const;
    bool isAnyAsked() const { return !m_gates.empty(); }
    bool namesBaselines() const { return !m_against.empty(); }
    /// The baselines that were asked for, and those that the gates need.
    std::vector<Against> baselinesFor(const CompareRequest &request) const;
    /// Throws InputError for a gate that had nothing to look at, which must not pass.
    ExitCode judge(const Report &report, const CompareRequest &request, Console &console) const;

private:
    bool tripsGate(const Comparison &comparison) const;

    std::vector<std::string> m_against;
    std::vector<std::string> m_gates;
};

} // namespace benchtrail
