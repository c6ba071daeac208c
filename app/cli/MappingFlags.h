#pragma once

#include "app/cli/Command.h"
#include "importers/RunReader.h"

namespace benchtrail {

/// The flags that say what files do not, shared by every command that reads result files.
class MappingFlags
{
public:
    void addTo(Usage &usage);
    /// Throws InputError for a malformed date or tag.
    Mapping mapping() const;

private:
    Mapping m_mapping;
    std::string m_date;
    std::vector<std::string> m_tags;
};

} // namespace benchtrail
