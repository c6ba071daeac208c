#pragma once

#include "model/base/Error.h"

namespace benchtrail {

/// The format of the databases that this release writes.
inline constexpr int storeFormat = 2;

enum class IfMissing { Create, Fail };

/// Thrown when the database is damaged or is not benchtrail's. Unlike an error in one result file,
/// it ends the whole operation.
class DatabaseError : public Error
{
public:
    using Error::Error;
};

} // namespace benchtrail
