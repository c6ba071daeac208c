#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/workflows/project/Doctor.h"
#include "app/workflows/triage/DecisionCopies.h"
#include "model/base/Text.h"
#include "model/base/Warnings.h"
#include "model/config/Project.h"
#include "model/report/JsonWriter.h"
#include "model/report/TextTable.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

namespace benchtrail {

namespace {

class DoctorCommand : public Command
{
public:
    Usage usage() override
    {
        return {"doctor",
                "Check the config, the database, the repositories and the GPU",
                "Exits with status 2 if any check finds a fault.",
                "benchtrail doctor",
                {{"--rescue", "",
                  "Repair a damaged database. If that is not possible, set it aside and start a "
                  "new one that keeps its triage decisions and result sources",
                  &m_rescues},
                 jsonFlag(m_isJson)}};
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        if (m_rescues)
            rescue(files, console);
        const std::vector<Diagnosis> found = diagnose(files, console);
        const auto stateOf = [](const Diagnosis &one) {
            return std::array{"ok", "note", "fault"}.at(static_cast<std::size_t>(one.state));
        };
        if (m_isJson) {
            JsonWriter json(console.out());
            json.list("checks", [&] {
                for (const Diagnosis &one : found) {
                    json.entry([&] {
                        json.field("subject", one.subject);
                        json.field("state", stateOf(one));
                        json.field("text", one.text);
                    });
                }
            });
            json.finish();
        } else {
            TextTable table({{"check"}, {"state"}, {"found"}});
            for (const Diagnosis &one : found)
                table.addRow(
                    {{one.subject},
                     {stateOf(one), one.state == Diagnosis::State::Fault ? Tone::Bad : Tone::Dim},
                     {one.text}});
            console.out() << table.render(console.colour());
        }
        return std::ranges::count(found, Diagnosis::State::Fault, &Diagnosis::state) > 0
                   ? ExitCode::BadInput
                   : ExitCode::Done;
    }

private:
    static void rescue(const ProjectFiles &files, Console &console)
    {
        Warnings warnings;
        const Rescue rescued = rescueDecisions(locateProject(".", files), warnings, console);
        if (!rescued.setAside.empty())
            console.note(fmt::format(
                "The damaged database is now {}. Sync or import to bring the results back.",
                rescued.setAside.string()));
        console.note(counted(rescued.decisions, "decision") + " restored.");
        console.warn(warnings.messages());
    }

    bool m_rescues = false;
    bool m_isJson = false;
};

} // namespace

std::unique_ptr<Command> makeDoctorCommand()
{
    return std::make_unique<DoctorCommand>();
}

} // namespace benchtrail
