#pragma once

#include "model/base/Error.h"

#include <string>

namespace benchtrail {

/// The decoded text of a file, with helpers for messages that name the file and the line.
struct FileText
{
    std::string name;
    std::string text;

    /// Returns the position of `part`, which must be a view into `text`.
    std::size_t offsetOf(std::string_view part) const;
    std::size_t lineAt(std::size_t offset) const;
    /// Returns "name:line: message".
    std::string describe(std::size_t offset, std::string_view message) const;
    [[noreturn]] void fail(std::size_t offset, std::string_view cause) const;
};

} // namespace benchtrail
