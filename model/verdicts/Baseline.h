#pragma once

#include "model/results/Timeline.h"

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

namespace benchtrail {

namespace reasons {

/// The reasons that need no details. From NoDatabase on, they say why there is no baseline.
enum class Plain {
    AsGiven,
    OwnJob,
    MergeBase,
    GoldensOfHead,
    GoldensOfWorkingTree,
    GoldensOfResults,
    NoDatabase,
    HeadCommitUnknown,
    ShallowSource,
    HeadNotInSource,
    NoEarlierResults,
    NoSourceForTags,
    BaseNotMeasured,
    NoGolden,
    EmptyHead,
    NoSourceForTarget,
    NoStoredPush
};

/// The last measured commit before the head, in an order that no source repository confirms.
struct UnverifiedOrder
{
    Order order = Order::File;
    bool isHeadOnMain = false;
};

struct PreviousCommit
{
    std::size_t commitsBeforeHead = 0;
};

struct NearestAncestor
{
    std::size_t commitsBeforeMergeBase = 0;
    std::string mergeBase;
};

/// Another machine, or another value of a parameter, in the head's own results.
struct OtherSide
{
    std::string key;
    std::string head;
};

/// The head's machines have no results on the main line, but other machines have.
struct UnknownMachine
{
    Plain reason = Plain::NoEarlierResults;
    std::string machine;
    std::vector<std::string> known;
};

struct LatestTag
{
    std::string glob;
};

struct NoMatchingTag
{
    std::string glob;
};

struct UnmeasuredTag
{
    std::string tag;
    std::string commit;
};

/// Every commit that could be the baseline was built with another pin than the source has there.
struct AllCommitsRefused
{
    std::set<std::string> commits;
};

/// Every value of the chosen baseline was built with another pin than the source has there.
struct BaseRefused
{
    std::string label;
};

} // namespace reasons

/// Why this baseline was chosen, or why there is none.
using BaselineReason =
    std::variant<reasons::Plain, reasons::UnverifiedOrder, reasons::PreviousCommit,
                 reasons::NearestAncestor, reasons::LatestTag, reasons::NoMatchingTag,
                 reasons::UnmeasuredTag, reasons::AllCommitsRefused, reasons::BaseRefused,
                 reasons::OtherSide, reasons::UnknownMachine>;

namespace remarks {

/// Nearer commits were passed over for their pins.
struct CommitsRefused
{
    std::set<std::string> commits;
};

/// Some series were left out for their pins.
struct SeriesRefused
{
    std::size_t count = 0;
};

/// Some series have no value at the baseline, and took their last one before it.
struct EarlierValues
{
    std::size_t count = 0;
};

/// The machines that measured no baseline in the head's job took one from history.
struct OtherMachines
{
    BaselineReason why;
};

/// The values that each side recorded for a pin. Empty text stands for a run that has none.
struct PinsDiffer
{
    std::string tag;
    std::set<std::string> base;
    std::set<std::string> head;
};

/// The sides were made under different conditions, such as another type of build or another GPU.
struct ConditionsDiffer
{
    std::string tag;
    std::set<std::string> base;
    std::set<std::string> head;
};

/// A side was built from a tree with uncommitted changes.
struct Uncommitted
{
    bool isHead = false;
};

/// A measured commit stands for a date, or for a tag that was not measured.
struct StandIn
{
    std::string revision;
    std::string commit;
    /// For a tag, how many commits of the main line lie between.
    std::optional<std::int64_t> distance;
    /// The place on the main line of the tag, or of the last commit up to the date.
    std::int64_t position = 0;
};

struct HeadContradictsPin
{
};

} // namespace remarks

using BaselineRemark =
    std::variant<remarks::CommitsRefused, remarks::SeriesRefused, remarks::EarlierValues,
                 remarks::OtherMachines, remarks::PinsDiffer, remarks::HeadContradictsPin,
                 remarks::ConditionsDiffer, remarks::Uncommitted, remarks::StandIn>;

struct Baseline
{
    /// Empty when there is no baseline, or when it is a file.
    std::string commit;
    /// What to call it: the revision or the file as the user gave it. Empty with no baseline.
    std::string label;
    BaselineReason why = reasons::Plain::AsGiven;
    std::vector<BaselineRemark> remarks;
    /// The branch that the head goes into. Empty for a main line that is called main.
    std::string targetBranch;
};

} // namespace benchtrail
