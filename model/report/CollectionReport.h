#pragma once

#include "model/answers/Collection.h"
#include "model/report/TextTable.h"

#include <iosfwd>

namespace benchtrail {

class JsonWriter;

std::string reportText(const CollectionOffer &offer, Colour colour);
std::string reportText(const Collection &collection, Colour colour);
std::string reportText(const AbResult &result, Colour colour);
std::string reportText(const Bisection &bisection, Colour colour);

void writeFields(JsonWriter &json, const PairedRow &row);
void writeJson(std::ostream &out, const CollectionOffer &offer,
               const std::vector<std::string> &warnings);
void writeJson(std::ostream &out, const Collection &collection,
               const std::vector<std::string> &warnings);
void writeJson(std::ostream &out, const AbResult &result, const std::vector<std::string> &warnings);
void writeJson(std::ostream &out, const Bisection &bisection,
               const std::vector<std::string> &warnings);

/// Says at which commit the collection was stored, and where its raw output is.
std::string describeStorage(const Collection &collection);
/// Returns the formatted median, or "failed" or "skipped".
std::string formatReading(const Reading &reading);
/// Returns the samples' spread, as in "±0.4%", or an empty string if there are too few.
std::string formatSpread(const Reading &reading);

} // namespace benchtrail
