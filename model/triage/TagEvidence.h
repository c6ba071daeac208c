#pragma once

#include "model/config/Rules.h"
#include "model/results/Run.h"
#include "model/triage/Incident.h"

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace benchtrail {

/// Turns the tags that differ between the two sides of an incident into evidence, and reports each
/// difference once.
class TagEvidence
{
public:
    /// Evidence is appended to `evidence`. Both arguments must outlive this object.
    TagEvidence(const Rules &rules, std::vector<Evidence> &evidence)
        : m_rules(rules), m_evidence(evidence)
    {
    }

    void compareSourcePins(const Tags &before, const Tags &after);
    void compareResultTags(const Tags &before, const Tags &after);
    /// Whether the tag kept its value over the runs on each side.
    using IsSteady = std::function<bool(const std::string &key)>;
    void compareRunTags(const std::string &machine, const Tags &before, const Tags &after,
                        const IsSteady &isSteady);

private:
    void comparePins(const Tags &before, const Tags &after, std::string_view what);
    void add(EvidenceKind kind, const std::string &subject, std::string reading,
             const std::string &machine = {});

    const Rules &m_rules;
    std::vector<Evidence> &m_evidence;
    std::set<std::pair<EvidenceKind, std::string>> m_said;
};

} // namespace benchtrail
