#pragma once

#include "model/results/Family.h"
#include "model/results/Point.h"
#include "model/store/facts/Ids.h"

#include <span>
#include <string>
#include <vector>

namespace benchtrail {

class Database;

// A run's results are packed one after another, in the order of its series list. Each starts with a
// byte of status and flags. The optional parts that the flags announce follow: the number of
// samples (unless it is one), the tag set, the number of failures and the last retry. The samples
// come last, as little-endian doubles. Integers are varints: seven bits a byte, lowest first.

void appendResult(std::string &packed, const Samples &samples, std::optional<TagSetId> tagSet);

/// Stores each id as its difference from the previous id, which usually fits in one byte.
std::string packIds(std::span<const StatedSeriesId> ids);

/// Packs the family's name, then each parameter's key and value, separated by zero bytes. Returns
/// an empty string if there is no family.
std::string packFamily(const StatedFamily &family);
StatedFamily unpackFamily(std::string_view packed);

/// Reads packed bytes in sequence. Throws DatabaseError if they are truncated.
class Unpacker
{
public:
    /// `packed` must outlive the Unpacker.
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
