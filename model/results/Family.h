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

/// A benchmark's name, split into the family's name and the parameters in their written order.
struct Family
{
    std::string name;
    std::vector<Parameter> parameters;

    bool operator==(const Family &) const = default;
};

/// A benchmark's family as its file stated it. Null if the family must be parsed from the name.
using StatedFamily = std::shared_ptr<const Family>;

/// Reads names as harnesses write them: `scan/N:16/impl=ours`, `BM_copy/1024`, `test_add[f16]`.
Family familyInName(std::string_view benchmark);

/// Parses a parameter's value as a number, including nvbench's "2^20". Returns nothing for text.
std::optional<double> numberOfParameter(std::string_view value);

/// Like familyInName(), but extracts only parameters written as key=value. The rest stays in the
/// name.
Family splitKeyedParameters(std::string_view benchmark);

/// Removes Google Benchmark's options that only control sampling, such as `repeats:3`, from a name.
std::string withoutSamplingOptions(std::string_view benchmark);

/// Updates a family after its benchmark's name gained a prefix or further parameters. Returns null
/// if the benchmark was renamed in another way.
StatedFamily familyAfterRenaming(const StatedFamily &family, std::string_view before,
                                 std::string_view after);

} // namespace benchtrail
