// The libFuzzer target for all readers. The variable BENCHTRAIL_READER chooses the reader to fuzz.

#include "model/base/Error.h"
#include "tests/support/Readers.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>

using namespace benchtrail;

namespace {

const test::Reader &chosenReader()
{
    const char *name = std::getenv("BENCHTRAIL_READER");
    const auto found = std::ranges::find(test::allReaders(), name ? name : "", &test::Reader::name);
    if (found == test::allReaders().end()) {
        std::cerr << "Set BENCHTRAIL_READER to the name of a file in tests/samples.\n";
        std::_Exit(2);
    }
    return *found;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size)
{
    static const test::Reader &reader = chosenReader();
    try {
        reader.read({data, data + size});
    } catch (const InputError &) {
        return 0; // refusing bad input is correct behaviour
    }
    return 0;
}
