#include "app/cli/Command.h"
#include "app/workflows/comparing/Sweeping.h"
#include "app/workflows/triage/Plot.h"
#include "model/report/Summary.h"
#include "model/report/SweepReport.h"

#include <memory>

namespace benchtrail {

namespace {

class SweepCommand : public Command
{
public:
    Usage usage() override
    {
        return {
            "sweep",
            "Show how a benchmark's metrics vary with one of its parameters",
            "Benchmarks that differ only in their parameters form a family: gemm/N:16 and "
            "gemm/N:32 are the family gemm with the parameter N. There is one curve for each "
            "revision, machine and value of the other parameters.",
            "benchtrail sweep 'gemm*' v1.0 main --x N -o gemm.png",
            {{"GLOB", "", "A pattern that matches the names of the benchmarks or of their family",
              &m_request.glob, true},
             {"REV", "",
              "One or more revisions, tags or dates. The later ones are compared with the first",
              &m_request.revisions, true},
             {"--x", "KEY", "The parameter to put on the horizontal axis, such as N",
              &m_request.key, true},
             {"--ratio", "KEY",
              "What to compare the curves by: revision, machine or the name of a parameter. Each "
              "curve is compared with the one that has its first value",
              &m_request.ratioKey},
             {"--machine", "GLOB", "Show only the machines whose names match this pattern",
              &m_request.machines},
             {"-o,--output", "FILE",
              "Draw the curves into this PNG, PDF or SVG file, instead of printing a table",
              &m_file},
             jsonFlag(m_isJson)}};
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        const Project project = findProject(".", files);
        Warnings warnings;
        const std::vector<SweepPanel> panels =
            sweepRevisions(project, m_request, warnings, console);
        // Only benchtrail-gui can draw, and it loads the curves itself. They are loaded here as
        // well, for --json and for the warnings, which that program does not report.
        if (!m_file.empty())
            drawPlot(project,
                     {.glob = m_request.glob,
                      .file = m_file,
                      .machines = m_request.machines,
                      .sweptKey = m_request.key,
                      .ratioKey = m_request.ratioKey,
                      .revisions = m_request.revisions},
                     console);
        if (m_isJson) {
            JsonWriter json(console.out());
            json.field("synthetic", project.config.isSynthetic);
            writeCurves(json, panels);
            json.finish();
        } else if (m_file.empty()) {
            console.out() << sweepText(panels, console.colour());
            if (project.config.isSynthetic)
                console.note(syntheticNotice);
        }
        console.warn(warnings.messages());
        return ExitCode::Done;
    }

private:
    SweepRequest m_request;
    std::string m_file;
    bool m_isJson = false;
};

} // namespace

std::unique_ptr<Command> makeSweepCommand()
{
    return std::make_unique<SweepCommand>();
}

} // namespace benchtrail
