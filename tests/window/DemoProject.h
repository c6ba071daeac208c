#pragma once

#include "tests/support/Sandbox.h"

namespace benchtrail::test {

/// A sandbox that is a copy of the demo, which is made once.
class DemoProject : public Sandbox
{
public:
    DemoProject();
};

} // namespace benchtrail::test
