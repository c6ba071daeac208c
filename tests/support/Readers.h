#pragma once

#include <functional>
#include <string>
#include <vector>

namespace benchtrail::test {

/// Any parser of a user's file. `read` throws InputError for bad input. Any other exception means
/// that the parser broke an invariant, such as returning only finite values.
struct Reader
{
    /// Also the name of the reader's sample in tests/samples.
    std::string name;
    std::function<void(const std::string &bytes)> read;
};

/// Every format, then the other readers.
const std::vector<Reader> &allReaders();

} // namespace benchtrail::test
