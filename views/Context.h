#pragma once

#include "views/Loaded.h"
#include "views/Requests.h"
#include "views/Selection.h"

namespace benchtrail {

/// What the views of one window share.
struct Context
{
    Selection selection;
    Loaded loaded;
    Requests requests;
};

} // namespace benchtrail
