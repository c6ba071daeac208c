#pragma once

#include "model/results/Catalog.h"
#include "views/shell/Live.h"
#include "views/shell/Requests.h"
#include "views/shell/Selection.h"

namespace benchtrail {

/// The parts of the window's state that every screen and table needs. Any other part is passed only
/// to the views that show it.
struct Context
{
    const Live<Catalog> &catalog;
    Selection &selection;
    Requests &requests;
};

} // namespace benchtrail
