// Times detection on the synthetic series that detection.py writes, one series on each line. Prints
// the seconds taken and the number of changes found.

#include "model/base/Files.h"
#include "model/base/Text.h"
#include "model/triage/Detection.h"

#include <fmt/format.h>

#include <chrono>

using namespace benchtrail;

int main(int argc, char **argv)
try {
    if (argc != 2) {
        fmt::print(stderr, "usage: detection-bench FILE\n");
        return 2;
    }
    const std::string text = readFile(argv[1]);
    std::vector<std::vector<double>> all;
    for (const std::string_view line : split(trimmed(text), '\n')) {
        std::vector<double> &values = all.emplace_back();
        for (const std::string_view number : split(line, ' '))
            values.push_back(parseNumber(number).value());
    }
    std::size_t changes = 0;
    const auto start = std::chrono::steady_clock::now();
    for (const std::vector<double> &values : all)
        changes += detectChanges(values, {.unit = units::seconds}, {}).changes.size();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    fmt::print("{} {}\n", elapsed.count(), changes);
    return 0;
} catch (const std::exception &error) {
    std::fputs(error.what(), stderr);
    return 2;
}
