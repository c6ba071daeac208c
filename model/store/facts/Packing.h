#pragma once

#include "model/results/Family.h"
#include "model/results/Point.h"
#include "model/store/facts/Ids.h"

#include <span>
#include <string>
#include <vector>

namespace benchtrail {

class Database;

// A run's results are packed one after another, in the order of its series list. Each is a byte
// with its status and flags, then the parts that the flags announce: the number of samples (unless
// it is one), the tag set, the number of failures, the last retry. Its samples come last, as
// little-endian doubles. Whole numbers take seven bits a byte, lowest first.

void appendResult(std::string &packed, const Samples &samples, std::optional<TagSetId> tagSet);

/// Each id is stored as its distance from the one before, which mostly fits one byte.
std::string packIds(std::span<const StatedSeriesId> ids);

/// The name, then each key and value, with a zero byte between them. Empty for no family.
std::string packFamily(const StatedFamily &family);
StatedFamily unpackFamily(std::string_view packed);

/// Reads packed bytes from their start. Throws DatabaseError where they end too soon.
class Unpacker
{
public:
    /// The bytes must outlive it.
    Unpacker(const Database &database, std::string_view packed)
        : m_database(database), m_rest(packed)
    {
    }

    /// Overwrites the samples, and returns the result's tag set.
    std::optional<TagSetId> readResult(Samples &samples);
    /// Returns the bytes of the result, for another Unpacker to read later.
    std::string_view skipResult();
    std::vector<StatedSeriesId> readIds();

private:
    /// Reads all but the samples, and returns their bytes.
    std::string_view readUpToValues(Samples &samples, std::optional<TagSetId> &tagSet);
    std::string_view takeDoubles(std::size_t count);
    std::uint64_t readNumber();

    const Database &m_database;
    std::string_view m_rest;
};

} // namespace benchtrail
