#pragma once

#include "model/results/Series.h"

#include <string>
#include <string_view>
#include <vector>

namespace benchtrail {

/// A filter of words that a benchmark's name must all contain, ignoring case. A word such as
/// `N>=4096` or `dtype=bf16` is instead a condition on that parameter, if the benchmark has it.
class NameFilter
{
public:
    explicit NameFilter(std::string_view words);

    /// `name` is the series' benchmark, or the name of the model that shows the series.
    bool matches(std::string_view name, const Series &series) const;

private:
    enum class Relation { None, Equal, Unequal, Below, AtMost, Above, AtLeast };
    struct Word
    {
        std::string text;
        Relation relation = Relation::None;
        Parameter bound;

        bool admits(const std::string &value) const;
    };

    std::vector<Word> m_words;
};

} // namespace benchtrail
