#include "app/cli/MappingFlags.h"
#include "app/workflows/Compare.h"
#include "model/report/JsonReport.h"
#include "model/report/MarkdownReport.h"
#include "model/report/TextReport.h"

#include <algorithm>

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
            "benchtrail compare before.json after.json --markdown",
            {{"SIDES", "[BASE] HEAD", "Each a revision, or a result file or folder", &m_sides,
              true},
             {"--markdown", "", "Print a PR comment", &m_isMarkdown},
             jsonFlag(m_isJson),
             {"--top", "N", "How many rows to list, or models above the fold of the comment",
              &m_top},
             {"--quiet-if-clean", "", "Print nothing if something was compared and nothing moved",
              &m_isQuietIfClean},
             {"--comment-id", "ID", "Names the hidden marker of the comment",
              &m_markdown.commentId},
             {"--fail-on",
              "GATE",
              "Exit with 1 if this occurs; repeatable",
              &m_gates,
              false,
              {"regression", "missing"}},
             {"--source", "REPO", "The repository that was built", &m_source}}};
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
        const CompareRequest request{m_sides.size() == 2 ? m_sides.front() : "", m_sides.back(),
                                     m_source, m_mapping.mapping()};
        Warnings warnings;
        const Report report = compareResults(findProject(".", files), request, warnings, console);
        print(report, console);
        console.warn(warnings.messages());
        const auto trips = [this](const Comparison &comparison) { return tripsGate(comparison); };
        return std::ranges::any_of(report.comparisons, trips) ? ExitCode::GateTripped
                                                              : ExitCode::Done;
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

    bool tripsGate(const Comparison &comparison) const
    {
        const auto isAsked = [this](std::string_view gate) {
            return std::ranges::find(m_gates, gate) != m_gates.end();
        };
        return (isAsked("regression")
                && comparison.count(Verdict::Regression) + comparison.count(Verdict::Failed) > 0)
               || (isAsked("missing")
                   && (comparison.count(Verdict::Missing) > 0 || comparison.comparedCount() == 0));
    }

    std::vector<std::string> m_sides;
    std::vector<std::string> m_gates;
    std::string m_source;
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
