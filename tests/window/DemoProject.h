#pragma once

#include "tests/support/Sandbox.h"

namespace benchtrail::test {

/// A sandbox that holds a copy of the demo project. The original is generated once a process.
class DemoProject : public Sandbox
{
public:
    DemoProject();
};

} // namespace benchtrail::test
