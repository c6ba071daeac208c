#pragma once

#include "app/cli/Command.h"
#include "app/workflows/comparing/Compare.h"

#include <string>
#include <vector>

namespace benchtrail {

/// The flags --against and --fail-on, which `compare` and `ci` share. A gate is a condition of
/// --fail-on, which makes the command exit with 1.
class GateFlags
{
public:
    void addTo(Usage &usage);
    bool isAsked(std::string_view gate) const;
    bool isAnyAsked() const { return !m_gates.empty(); }
    bool namesBaselines() const { return !m_against.empty(); }
    /// Returns the baselines that --against names, plus those that the gates need.
    std::vector<Against> baselinesFor(const CompareRequest &request) const;
    /// Returns GateTripped if a gate fails. Throws InputError if a gate had nothing to check,
    /// because it must not pass then.
    ExitCode judge(const Report &report, const CompareRequest &request, Console &console) const;

private:
    bool tripsGate(const Comparison &comparison) const;

    std::vector<std::string> m_against;
    std::vector<std::string> m_gates;
};

} // namespace benchtrail
