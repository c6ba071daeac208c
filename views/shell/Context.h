#pragma once

#include "views/shell/Loaded.h"
#include "views/shell/Requests.h"
#include "views/shell/Selection.h"

namespace benchtrail {

/// What the views of one window share.
struct Context
{
    Selection selection;
    Loaded loaded;
    Requests requests;
};

} // namespace benchtrail
