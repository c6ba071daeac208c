#pragma once

#include "model/base/Progress.h"
#include "model/report/TextTable.h"

#include <chrono>
#include <ostream>

namespace benchtrail {

/// The terminal of a command. Results go to `out`, and progress, notes and warnings go to `err`. As
/// a Progress, it reports the work as cancelled after Ctrl+C.
class Console : public Progress
{
public:
    Console(std::ostream &out, std::ostream &err, Colour colour = Colour::Off,
            bool showsProgress = false);

    /// Returns a console on standard output and standard error that honours NO_COLOR, and installs
    /// the signal handlers.
    static Console standard();

    std::ostream &out();
    /// Flushes the results, and throws MachineError if any of them could not be written.
    void flush();
    Colour colour() const { return m_colour; }

    void note(std::string_view message);
    void warn(const std::vector<std::string> &messages);
    void error(std::string_view message);

protected:
    bool isCancelled() override;
    void show(std::string_view phase, std::size_t done, std::size_t total) override;

private:
    void clearProgress();

    std::ostream &m_out;
    std::ostream &m_err;
    Colour m_colour;
    bool m_showsProgress;
    bool m_isProgressVisible = false;
    std::chrono::steady_clock::time_point m_lastShown = std::chrono::steady_clock::now();
};

} // namespace benchtrail
