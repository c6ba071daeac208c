#include "app/gui/CollectController.h"

#include "app/gui/ProjectKeeper.h"
#include "app/workflows/collect/Collect.h"
#include "model/base/Text.h"
#include "model/report/CollectionReport.h"
#include "views/collect/CollectScreen.h"
#include "views/shell/Shell.h"
#include "views/widgets/Widgets.h"

#include <fmt/format.h>

namespace benchtrail {

namespace {

std::string carryOut(CollectOrder::Task task, const Project &project, const RangeRequest &request,
                     Warnings &warnings, Progress &progress)
{
    if (task == CollectOrder::Task::Ab)
        return reportText(compareRevisions(project, request, warnings, progress), Colour::Off);
    if (task == CollectOrder::Task::Bisect)
        return reportText(bisectRevisions(project, request, warnings, progress), Colour::Off);
    return describeStorage(collectResults(project, request.collect, warnings, progress));
}

} // namespace

CollectController::CollectController(Shell &window, ProjectKeeper &project)
    : m_screen(*window.findChild<CollectScreen *>()), m_project(project),
      m_offerer([this](const QString &problem) {
          m_screen.showOffer({});
          m_screen.showProblem(problem);
      }),
      m_collector(
          [this](const QString &problem) { m_screen.showProblem(problem); },
          [this](const QString &text, std::size_t, std::size_t) { m_screen.showActivity(text); })
{
    connect(&m_screen, &CollectScreen::offerWanted, this, &CollectController::offer);
    connect(&m_screen, &CollectScreen::ordered, this, &CollectController::start);
    connect(&window.state().requests, &Requests::stop, this, [this] { m_collector.stop(); });
}

void CollectController::offer()
{
    m_offerer.start([this, opened = m_project.opened()](Progress &progress) {
        Warnings warnings;
        const std::vector<Suite> suites = readSuites(opened.project.configFile);
        const CollectionOffer found =
            offerCollections(opened.project, suites, {}, warnings, progress);
        return [this, opened, suites, found, messages = warnings.messages()] {
            m_shown = opened;
            m_suites = suites;
            m_screen.showOffer(found);
            if (!messages.empty())
                m_screen.showProblem(qs(joined(messages, "\n")));
        };
    });
}

void CollectController::start(const CollectOrder &order)
{
    m_offerer.abandon();
    m_collector.start([this, order, opened = m_shown, suites = m_suites](Progress &progress) {
        if (opened.scratch)
            throw InputError(
                "These results belong to no project. Import them under Sources first.");
        RangeRequest request{
            {suiteNamed(suites, order.suite), {order.benchmarks, order.usesEveryGpu}},
            order.base,
            order.head,
            {order.metric}};
        if (order.usesEveryGpu && request.collect.suite.type != Suite::Type::Hip)
            throw InputError("Only the suite hip runs on each GPU in turn. Choose one GPU.");
        if (order.gpu)
            request.collect.suite.gpu = order.gpu;
        request.collect.onReading = [this](const Reading &reading) {
            QMetaObject::invokeMethod(
                this, [this, reading] { m_screen.showReading(reading); }, Qt::QueuedConnection);
        };
        Warnings warnings;
        std::string report = carryOut(order.task, opened.project, request, warnings, progress);
        for (const std::string &warning : warnings.messages())
            report += fmt::format("\nwarning: {}", printable(warning));
        return [this, report] {
            m_screen.showReport(qs(report));
            m_project.change([](const Project &, Progress &) { return ProjectKeeper::Outcome(); });
        };
    });
}

} // namespace benchtrail
