#pragma once

#include "app/cli/Command.h"
#include "app/workflows/comparing/FileSnapshot.h"
#include "app/workflows/kernels/KernelFile.h"

namespace benchtrail {

/// The flags that supply what result files leave out, such as the commit and the machine. Every
/// command that reads result files has them.
class MappingFlags
{
public:
    void addTo(Usage &usage);
    /// Throws InputError for a malformed date or tag.
    Mapping mapping() const;
    std::vector<KernelFile> kernelFiles() const;

private:
    Mapping m_mapping;
    std::string m_date;
    std::vector<std::string> m_tags;
    std::vector<std::string> m_columns;
    std::vector<std::string> m_kernels;
};

/// Parses the values of --base, each LABEL=FILE. Throws InputError for a malformed one.
std::vector<LabelledFile> parseBaseFiles(const std::vector<std::string> &values);

/// Parses the values of --kernels, each PATH or BENCHMARK=PATH.
std::vector<KernelFile> parseKernelFiles(const std::vector<std::string> &values);

inline Argument goldensFlag(std::vector<std::string> &target)
{
    return {"--goldens", "PATH",
            "Read IREE's golden (expected) values from this file or folder, instead of those that "
            "the config names. Repeatable",
            &target};
}

} // namespace benchtrail
