#pragma once

#include "model/results/Golden.h"

namespace benchtrail {

/// Throws InputError with the file and the line.
std::vector<Golden> readGoldensToml(const std::string &text, const std::string &file);

std::string tomlString(std::string_view text);

struct NewGolden
{
    SeriesKey key;
    std::string value;
    double tolerance = 0;
    std::string reason;
};

/// Returns the text with a line for each new golden, in sorted order. Every other byte is kept.
std::string withNewGoldens(const std::string &text, const std::vector<NewGolden> &goldens);

} // namespace benchtrail
