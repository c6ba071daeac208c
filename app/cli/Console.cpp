#include "app/cli/Console.h"

#include "model/base/Text.h"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <iostream>

namespace benchtrail {
namespace {

volatile std::sig_atomic_t wasInterrupted = 0;

/// The first Ctrl+C asks the work to stop. A second kills the process, which the database survives.
void noteInterrupt(int signal)
{
    wasInterrupted = 1;
    std::signal(signal, SIG_DFL);
}

} // namespace

Console::Console(std::ostream &out, std::ostream &err, Colour colour, bool showsProgress)
    : m_out(out), m_err(err), m_colour(colour), m_showsProgress(showsProgress)
{
}

Console Console::standard()
{
    std::signal(SIGINT, noteInterrupt);
    // A write past `ulimit -f` should fail with an error instead of killing the process. An empty
    // handler is used because child processes would inherit SIG_IGN.
    std::signal(SIGXFSZ, [](int) {});
    const char *noColour = std::getenv("NO_COLOR");
    const bool hasColour = isatty(STDOUT_FILENO) && !(noColour && *noColour);
    return {std::cout, std::cerr, hasColour ? Colour::On : Colour::Off, isatty(STDERR_FILENO) != 0};
}

std::ostream &Console::out()
{
    clearProgress();
    return m_out;
}

void Console::flush()
{
    if (!out().flush())
        throw MachineError("The output could not be written. Is the disk full?");
}

void Console::note(std::string_view message)
{
    out().flush();
    m_err << printable(message) << '\n';
}

void Console::warn(const std::vector<std::string> &messages)
{
    for (const std::string &message : messages)
        note("warning: " + message);
}

void Console::error(std::string_view message)
{
    note(fmt::format("error: {}", message));
}

bool Console::isCancelled()
{
    return wasInterrupted != 0;
}

void Console::show(std::string_view phase, std::size_t done, std::size_t total)
{
    const auto now = std::chrono::steady_clock::now();
    if (!m_showsProgress || now - m_lastShown < std::chrono::milliseconds(100))
        return;
    m_lastShown = now;
    m_isProgressVisible = true;
    m_err << "\r\x1b[K" << describeProgress(phase, done, total) << std::flush;
}

void Console::clearProgress()
{
    if (m_isProgressVisible)
        m_err << "\r\x1b[K" << std::flush;
    m_isProgressVisible = false;
}

} // namespace benchtrail
