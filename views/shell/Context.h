#pragma once

#include "model/results/Catalog.h"
#include "views/shell/Live.h"
#include "views/shell/Requests.h"
#include "views/shell/Selection.h"

namespace benchtrail {

/// What every screen and table needs. Any other part of the window's state is handed only to the
/// views that show it.
struct Context
{
    const Live<Catalog> &catalog;
    Selection &selection;
    Requests &requests;
};

} // namespace benchtrail
