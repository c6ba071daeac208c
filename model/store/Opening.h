#pragma once

#include "model/base/Error.h"

namespace benchtrail {

/// The format of the databases that this release writes.
inline constexpr int storeFormat = 2;

enum class IfMissing { Create, Fail };

/// The database is damaged or foreign. Unlike a bad result file, this ends whatever is under way.
class DatabaseError : public Error
{
public:
    using Error::Error;
};

} // namespace benchtrail
