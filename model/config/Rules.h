#pragma once

#include "model/config/GlobIndex.h"
#include "model/results/Series.h"
#include "model/results/Units.h"

#include <map>
#include <span>
#include <vector>

namespace benchtrail {

/// The least change that counts. When both are set, a change must exceed both.
struct Thresholds
{
    std::optional<double> relative;
    /// In the base unit of the series.
    std::optional<double> absolute;

    bool isSet() const { return relative || absolute; }
    /// `fallback` is the relative threshold when neither is set.
    bool exceededBy(double before, double after, double fallback) const;
};

/// Settings for the series that match its three globs.
struct Rule
{
    std::string benchmark = "*";
    std::string metric = "*";
    std::string machine = "*";
    std::optional<double> relative;
    std::optional<Quantity> absolute;
    std::optional<Better> better;
    std::optional<Kind> kind;
    std::optional<bool> mute;
    /// "file:line", for messages.
    std::string place;
};

/// The settings of one series as a person edits them. Empty ones are left to other rules.
struct RuleEdit
{
    SeriesKey key;
    std::string relative;
    std::string absolute;
    std::optional<Better> better;
    bool mute = false;
    /// The names that the benchmark had before.
    std::vector<std::string> formerNames;

    bool operator==(const RuleEdit &) const = default;
};

/// Rules in their order, indexed so that a series is not held against all of them.
class RuleList
{
public:
    void push_back(Rule rule);
    auto begin() const { return m_rules.begin(); }
    auto end() const { return m_rules.end(); }
    std::size_t size() const { return m_rules.size(); }
    bool empty() const { return m_rules.empty(); }

    /// In their order.
    std::vector<const Rule *> matching(const SeriesKey &key) const;

private:
    std::vector<Rule> m_rules;
    GlobIndex m_index;
};

/// For each setting, the last rule that matches and has it wins.
struct Rules
{
    RuleList list;
    /// The present name of a benchmark, by a former one. No name is on both sides.
    std::map<std::string, std::string> aliases;
    /// The file or submodule of the source that pins each tag.
    std::map<std::string, std::string> pins;
    /// The share of unchanged pull requests that may be called a regression.
    double falseAlarmBudget = 0.1;

    const std::string &presentName(const std::string &benchmark) const;

    Thresholds thresholdsFor(const Series &series) const;
    void applyTo(Series &series) const;
    /// A sentence for each rule that matches none of the series, as one with a typo does.
    std::vector<std::string> describeUnused(std::span<const Series> series) const;
    /// Differs whenever the findings could.
    std::string cacheKey() const;
};

} // namespace benchtrail
