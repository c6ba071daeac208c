#pragma once

#include <functional>
#include <string>
#include <vector>

namespace benchtrail::test {

/// Anything that reads a file of the user's. It throws InputError for bad input. Any other
/// exception means that it broke a promise, such as giving only finite values.
struct Reader
{
    /// That of its sample in tests/samples.
    std::string name;
    std::function<void(const std::string &bytes)> read;
};

/// Every format, then the other readers.
const std::vector<Reader> &allReaders();

} // namespace benchtrail::test
