#pragma once

#include "model/base/Error.h"

#include <string>

namespace benchtrail {

/// The decoded text of a file, able to say where in it something is wrong.
struct FileText
{
    std::string name;
    std::string text;

    std::size_t lineAt(std::size_t offset) const;
    /// "name:line: message".
    std::string describe(std::size_t offset, std::string_view message) const;
    [[noreturn]] void fail(std::size_t offset, std::string_view cause) const;
};

} // namespace benchtrail
