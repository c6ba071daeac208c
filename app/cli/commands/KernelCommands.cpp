// `kernels` and `explain`, which choose and print kernels in the same way.

#include "app/cli/Command.h"
#include "app/workflows/kernels/Explain.h"
#include "model/report/KernelJson.h"
#include "model/report/KernelText.h"
#include "model/report/Summary.h"

#include <algorithm>

namespace benchtrail {
namespace {

class KernelCommand : public Command
{
protected:
    Usage withSharedFlags(Usage usage)
    {
        usage.arguments.insert(
            usage.arguments.end(),
            {{"--benchmark", "GLOB",
              "For a revision or an incident, use only the benchmarks whose names match this "
              "pattern",
              &m_filter.benchmark},
             {"--machine", "GLOB",
              "For a revision or an incident, use only the machines whose names match this pattern",
              &m_filter.machine},
             {"--target", "GLOB",
              "Use only the kernels compiled for a matching GPU architecture, such as gfx942",
              &m_filter.target},
             {"--top", "N", "How many kernels to list in each table", &m_top},
             jsonFlag(m_isJson)});
        return usage;
    }

    const KernelFilter &filter() const { return m_filter; }
    std::size_t topOr(int rows) const { return static_cast<std::size_t>(m_top.value_or(rows)); }

    template <typename Answer, typename AsText>
    ExitCode print(const Answer &answer, const AsText &asText, bool isSynthetic,
                   const Warnings &warnings, Console &console) const
    {
        if (m_isJson) {
            JsonWriter json(console.out());
            json.field("synthetic", isSynthetic);
            writeFields(json, answer);
            json.finish();
        } else {
            console.out() << asText();
            if (isSynthetic)
                console.note(syntheticNotice);
        }
        console.warn(warnings.messages());
        return ExitCode::Done;
    }

private:
    KernelFilter m_filter;
    std::optional<int> m_top;
    bool m_isJson = false;
};

class KernelsCommand : public KernelCommand
{
public:
    Usage usage() override
    {
        return withSharedFlags(
            {"kernels",
             "List the GPU kernels of a binary, a profile or a stored run",
             "Shows what is known of each kernel, such as its registers, scratch memory, "
             "occupancy, calls and time.",
             "benchtrail kernels model.vmfb\n  benchtrail kernels main --benchmark sdxl/unet "
             "--follow matmul_4096",
             {{"SIDE", "FILE|REV",
               "A GPU binary, a profile, a folder of either, or a revision whose kernels are "
               "stored",
               &m_side, true},
              {"--follow", "NAME",
               "List the commits that changed the revision's kernels of this name", &m_followed}}});
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        const Project project = findProject(".", files);
        Warnings warnings;
        if (!m_followed.empty()) {
            const std::vector<KernelHistory> histories =
                followKernels(project, m_side, m_followed, filter(), warnings, console);
            return print(
                std::span(histories),
                [&] { return kernelHistoriesText(histories, console.colour()); },
                project.config.isSynthetic, warnings, console);
        }
        const KernelSide side = listKernels(project, m_side, filter(), warnings, console);
        return print(
            side,
            [&] { return kernelsText(side, topOr(side.size() == 1 ? 40 : 5), console.colour()); },
            project.config.isSynthetic && !side.front().commit.empty(), warnings, console);
    }

private:
    std::string m_side;
    std::string m_followed;
};

class ExplainCommand : public KernelCommand
{
public:
    Usage usage() override
    {
        return withSharedFlags(
            {"explain",
             "Explain what changed in the GPU kernels, the most important first",
             "",
             "benchtrail explain before.vmfb after.vmfb\n  benchtrail explain main my-branch",
             {{"SIDES", "BASE HEAD | INCIDENT",
               "Two GPU binaries, profiles or revisions, or the id of an incident that `benchtrail "
               "triage` lists",
               &m_sides, true}}});
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        if (std::error_code missing;
            m_sides.size() > 2
            || (m_sides.size() == 1 && std::filesystem::is_regular_file(m_sides[0], missing)))
            throw InputError("explain takes a BASE and a HEAD, or an incident. For one file, use "
                             "`benchtrail kernels`; put the files of one side in a folder.");
        const Project project = findProject(".", files);
        Warnings warnings;
        const std::vector<Explanation> all =
            m_sides.size() == 1
                ? explainNamedIncident(project, m_sides[0], filter(), console)
                : explainTwoSides(project, m_sides[0], m_sides[1], filter(), warnings, console);
        const Explanation::Place &place = all.front().place;
        return print(
            std::span(all),
            [&] {
                return explanationsText(all, topOr(all.size() == 1 ? 15 : 5), console.colour());
            },
            project.config.isSynthetic && !(place.baseCommit + place.headCommit).empty(), warnings,
            console);
    }

private:
    std::vector<std::string> m_sides;
};

} // namespace

std::unique_ptr<Command> makeKernelsCommand()
{
    return std::make_unique<KernelsCommand>();
}

std::unique_ptr<Command> makeExplainCommand()
{
    return std::make_unique<ExplainCommand>();
}

} // namespace benchtrail
