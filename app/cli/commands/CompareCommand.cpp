#include "app/cli/GateFlags.h"
#include "app/cli/MappingFlags.h"
#include "app/workflows/comparing/Compare.h"
#include "model/base/Text.h"
#include "model/report/JsonReport.h"
#include "model/report/MarkdownReport.h"
#include "model/report/TextReport.h"

#include <algorithm>
#include <fmt/format.h>

namespace benchtrail {
namespace {

constexpr int rowsInTerminal = 40;

class CompareCommand : public Command
{
public:
    Usage usage() override
    {
        Usage usage{
            "compare",
            "Compare two revisions or result files, or one with its baseline on main",
            "HEAD is the side being judged, and BASE is the baseline that it is compared with. "
            "Without BASE, the baseline is HEAD's merge base with main or, if HEAD is on main, the "
            "previous measured commit. Comparing two files needs no database.",
            "benchtrail compare before.json after.json --markdown",
            {{"SIDES", "[BASE] HEAD",
              "Each side is a revision with stored results, a result file or folder, or a GPU "
              "binary",
              &m_sides, true},
             {"--target-branch", "NAME",
              "The branch that the pull request will be merged into, if that is not main",
              &m_targetBranch},
             {"--base", "LABEL=FILE",
              "Use the results in FILE, measured in the same job as HEAD, as a baseline named "
              "LABEL, such as main=base.json. Repeatable",
              &m_baseFiles},
             {"--base-kernels", "[BENCHMARK=]PATH",
              "A GPU binary or a profile of the baseline, for when none of its kernels are stored. "
              "Repeatable",
              &m_baseKernels},
             {"--across", "KEY=BASE,HEAD",
              "Compare two machines, or two values of a benchmark parameter, within HEAD's own "
              "results, such as machine=mi250,mi300 or impl=vendor,ours",
              &m_across},
             goldensFlag(m_goldens),
             {"--markdown", "",
              "Print Markdown: a pull request comment or, when comparing two tags or dates, "
              "release notes",
              &m_isMarkdown},
             jsonFlag(m_isJson),
             {"--top", "N",
              "How many rows to list (default 40) or, with --markdown, how many models to show "
              "outside the collapsed sections (default 10)",
              &m_top},
             {"--quiet-if-clean", "",
              "Print nothing if results were compared and none of them changed", &m_isQuietIfClean},
             {"--comment-id", "ID",
              "The ID in the comment's hidden marker, by which a workflow finds the comment to "
              "update it",
              &m_markdown.commentId},
             {"--source", "REPO",
              "The git repository of the code that was measured, used to resolve revisions and "
              "find the merge base",
              &m_source}}};
        m_gates.addTo(usage);
        m_mapping.addTo(usage);
        return usage;
    }

    ExitCode run(const ProjectFiles &files, Console &console) override
    {
        if (m_sides.size() > 2)
            throw InputError("compare takes a HEAD, or a BASE and a HEAD. Put the files of one "
                             "side in a folder.");
        if (m_isJson && m_isMarkdown)
            throw InputError("Give --json or --markdown, not both.");
        CompareRequest request{m_sides.size() == 2 ? m_sides.front() : "",
                               m_sides.back(),
                               m_source,
                               m_mapping.mapping(),
                               {},
                               parseBaseFiles(m_baseFiles),
                               m_goldens,
                               m_mapping.kernelFiles(),
                               parseKernelFiles(m_baseKernels)};
        request.wantsReleaseNotes = m_isMarkdown;
        if (!m_across.empty()) {
            if (m_sides.size() > 1 || m_gates.namesBaselines() || !m_baseFiles.empty()
                || m_gates.isAsked("golden") || m_gates.isAsked("kernels"))
                throw InputError("--across finds both sides within one revision or file. It takes "
                                 "no other baseline, and no gate on goldens or kernels.");
            request.across = parseAcross(m_across);
        }
        request.targetBranch = m_targetBranch;
        request.against = m_gates.baselinesFor(request);

        Warnings warnings;
        const Report report = compareResults(findProject(".", files), request, warnings, console);
        print(report, console);
        console.warn(warnings.messages());
        return m_gates.judge(report, request, console);
    }

private:
    void print(const Report &report, Console &console)
    {
        if (m_isJson) {
            JsonWriter json(console.out());
            writeFields(json, report);
            json.finish();
        } else if (m_isQuietIfClean && report.isClean()) {
            return;
        } else if (m_isMarkdown) {
            m_markdown.top = m_top ? static_cast<std::size_t>(*m_top) : m_markdown.top;
            console.out() << reportMarkdown(report, m_markdown);
        } else {
            console.out() << reportText(
                report, static_cast<std::size_t>(m_top.value_or(rowsInTerminal)), console.colour());
        }
    }

    std::vector<std::string> m_sides;
    std::vector<std::string> m_baseFiles;
    std::vector<std::string> m_baseKernels;
    std::vector<std::string> m_goldens;
    GateFlags m_gates;
    std::string m_targetBranch;
    std::string m_source;
    std::string m_across;
    MappingFlags m_mapping;
    MarkdownOptions m_markdown;
    std::optional<int> m_top;
    bool m_isMarkdown = false;
    bool m_isJson = false;
    bool m_isQuietIfClean = false;
};

} // namespace

std::unique_ptr<Command> makeCompareCommand()
{
    return std::make_unique<CompareCommand>();
}

} // namespace benchtrail
