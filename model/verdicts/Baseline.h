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

/// The reasons that carry no data. Those from NoDatabase on say why there is no baseline.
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

/// The baseline is the last measured commit before the head, but no source repository confirms the
/// order of the commits.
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

/// The baseline is another machine, or another value of a parameter, in the head's own results
/// (--across).
struct OtherSide
{
    std::string key;
    std::string head;
};

/// The head's machine has no results on the main line, but other machines do, so its name may be
/// misspelled.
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

/// Every candidate for the baseline was built with a pin (a dependency's version) that differs from
/// the one that the source has at that commit.
struct AllCommitsRefused
{
    std::set<std::string> commits;
};

/// Every value of the chosen baseline was built with a pin that differs from the one that the
/// source has at that commit.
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

/// Nearer commits were skipped because they were built with the wrong pin.
struct CommitsRefused
{
    std::set<std::string> commits;
};

/// Some series were left out because they were built with the wrong pin.
struct SeriesRefused
{
    std::size_t count = 0;
};

/// Some series have no value at the baseline, so their last earlier value is used.
struct EarlierValues
{
    std::size_t count = 0;
};

/// Some machines did not measure a baseline in the head's own job, so theirs comes from the
/// history.
struct OtherMachines
{
    BaselineReason why;
};

/// The two sides differ in a pin, or did not record it. The sets hold the values that each side
/// recorded, with an empty string for a run that recorded none.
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

/// A measured commit that is used in place of a date, or of a tag that was not measured.
struct StandIn
{
    std::string revision;
    std::string commit;
    /// For a tag, the number of main-line commits between it and the measured commit.
    std::optional<std::int64_t> distance;
    /// The main-line position of the tag, or of the last commit up to the date.
    std::int64_t position = 0;
};

/// The head was built with a pin that differs from the one that the source has at its commit.
struct HeadContradictsPin
{
};

} // namespace remarks

/// Something that the reader should know about a baseline, apart from why it was chosen.
using BaselineRemark =
    std::variant<remarks::CommitsRefused, remarks::SeriesRefused, remarks::EarlierValues,
                 remarks::OtherMachines, remarks::PinsDiffer, remarks::HeadContradictsPin,
                 remarks::ConditionsDiffer, remarks::Uncommitted, remarks::StandIn>;

struct Baseline
{
    /// Empty when there is no baseline, or when it is a file.
    std::string commit;
    /// The name to show: the revision or the file as the user gave it. Empty when there is no
    /// baseline.
    std::string label;
    BaselineReason why = reasons::Plain::AsGiven;
    std::vector<BaselineRemark> remarks;
    /// The branch that the head will be merged into. Empty if that is a main line named main.
    std::string targetBranch;
};

} // namespace benchtrail
