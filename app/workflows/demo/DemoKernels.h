#pragma once

#include "model/store/Store.h"

namespace benchtrail::demo {

/// Attaches made-up kernels that match the story to the demo's runs, as `import --kernels` would.
void attachDemoKernels(Store &store, const Rules &rules);

} // namespace benchtrail::demo
