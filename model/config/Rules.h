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

/// The settings of one series, as a user edits them. An empty setting is left to other rules.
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

/// The rules in the config's order, indexed so that a series need not be matched against them all.
class RuleList
{
public:
    void push_back(Rule rule);
    auto begin() const { return m_rules.begin(); }
    auto end() const { return m_rules.end(); }
    std::size_t size() const { return m_rules.size(); }
    bool empty() const { return m_rules.empty(); }

    /// Returns the matching rules in the config's order.
    std::vector<const Rule *> matching(const SeriesKey &key) const;

private:
    std::vector<Rule> m_rules;
    GlobIndex m_index;
};

/// For each setting, the last rule that matches and has it wins.
struct Rules
{
    RuleList list;
    /// Maps a benchmark's former name to its present one. No name is both a key and a value.
    std::map<std::string, std::string> aliases;
    /// Maps each pin's tag to the file or submodule that pins it in the source repository.
    std::map<std::string, std::string> pins;
    /// The share of unchanged pull requests that may be called a regression.
    double falseAlarmBudget = 0.1;

    const std::string &presentName(const std::string &benchmark) const;

    Thresholds thresholdsFor(const Series &series) const;
    void applyTo(Series &series) const;
    /// Returns a warning for each rule that matches none of the series, which often means a typo.
    std::vector<std::string> describeUnused(std::span<const Series> series) const;
    /// Returns a text that changes whenever a change of the rules could change the findings.
    std::string cacheKey() const;
};

} // namespace benchtrail
