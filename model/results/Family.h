#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace benchtrail {

/// What a benchmark was run with: a shape, a type, an implementation.
struct Parameter
{
    std::string key;
    std::string value;

    bool operator==(const Parameter &) const = default;
};

/// A benchmark's name without its parameters, and those in their order.
struct Family
{
    std::string name;
    std::vector<Parameter> parameters;

    bool operator==(const Family &) const = default;
};

/// What a file said of a benchmark's family. Null where only the name tells it.
using StatedFamily = std::shared_ptr<const Family>;

/// Reads names as harnesses write them: `scan/N:16/impl=ours`, `BM_copy/1024`, `test_add[f16]`.
Family familyInName(std::string_view benchmark);

/// Nothing for a value that is text. nvbench's "2^20" is a number.
std::optional<double> numberOfParameter(std::string_view value);

/// Takes out only what is written as key=value, and leaves all else in the name.
Family splitKeyedParameters(std::string_view benchmark);

/// Without the options of Google Benchmark that say how long it is sampled, such as `repeats:3`.
std::string withoutSamplingOptions(std::string_view benchmark);

/// The family of a benchmark whose name has gained a prefix, or further parameters. Null if it was
/// renamed in another way.
StatedFamily familyAfterRenaming(const StatedFamily &family, std::string_view before,
                                 std::string_view after);

} // namespace benchtrail
