#pragma once

#include <stdexcept>

namespace benchtrail {

/// A failure whose message is written for the user: what happened, and what to do next.
class Error : public std::runtime_error
{
public:
    using std::runtime_error::runtime_error;
};

/// Bad usage or input.
class InputError : public Error
{
public:
    using Error::Error;
};

/// The machine lacks something: a display, a tool, disk space.
class MachineError : public Error
{
public:
    using Error::Error;
};

} // namespace benchtrail
