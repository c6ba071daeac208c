#include "importers/text/FileText.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {

std::size_t FileText::offsetOf(std::string_view part) const
{
    return static_cast<std::size_t>(part.data() - text.data());
}

std::size_t FileText::lineAt(std::size_t offset) const
{
    return 1
           + static_cast<std::size_t>(
               std::ranges::count(std::string_view(text).substr(0, offset), '\n'));
}

std::string FileText::describe(std::size_t offset, std::string_view message) const
{
    return fmt::format("{}:{}: {}", name, lineAt(offset), message);
}

void FileText::fail(std::size_t offset, std::string_view cause) const
{
    throw InputError(describe(offset, cause));
}

} // namespace benchtrail
