#pragma once

#include "model/verdicts/Comparison.h"

#include <string>

namespace benchtrail {

/// The value of --across: the two sides of a comparison within one revision. They are two machines
/// (the key is "machine"), or two values of a benchmark parameter.
struct Across
{
    std::string key;
    std::string base;
    std::string head;

    /// Returns the form that the flag takes, KEY=BASE,HEAD.
    std::string text() const { return key + "=" + base + "," + head; }
    bool operator==(const Across &) const = default;
};

/// Parses KEY=BASE,HEAD. Throws InputError if the text is malformed or the sides are equal.
Across parseAcross(std::string_view text);

/// Splits `snapshot` in two: the head's measurements stay in it, and the base's are returned. Each
/// base measurement gets the key of its counterpart in the head, so that the two are paired. Throws
/// InputError if a side is empty.
Snapshot splitOffBase(Snapshot &snapshot, const Across &across);

} // namespace benchtrail
