#include "views/shell/WindowState.h"

#include <QSignalBlocker>

namespace benchtrail {

namespace {

template <typename T>
std::shared_ptr<const T> replaceIfGiven(Live<T> &part, const std::shared_ptr<const T> &value)
{
    return value ? part.setQuietly(value) : nullptr;
}

} // namespace

void WindowState::update(const ProjectUpdate &parts)
{
    // Keep the previous values alive: views may point into them until the signals have been
    // emitted.
    const ProjectUpdate previous{
        replaceIfGiven(settings, parts.settings), replaceIfGiven(catalog, parts.catalog),
        replaceIfGiven(agenda, parts.agenda), replaceIfGiven(sources, parts.sources)};
    {
        const QSignalBlocker quietSelection(selection);
        const QSignalBlocker quietFocus(focus);
        if (parts.agenda)
            focus.followAgenda(*previous.agenda);
        if (parts.catalog)
            selection.followCatalog();
        if (!selection.model() && !catalog->models.empty()) {
            selection.selectModel(catalog->models.front().benchmark);
            if (!agenda->findings.empty())
                focus.selectFinding(agenda->findings.front());
        }
    }

    if (parts.settings)
        emit settings.changed();
    if (parts.catalog)
        emit catalog.changed();
    if (parts.agenda)
        emit agenda.changed();
    if (parts.sources)
        emit sources.changed();
    if (parts.catalog) {
        emit selection.scopeChanged();
        emit selection.modelChanged();
    }
    if (parts.agenda)
        emit selection.rangeChanged();
}

void WindowState::closeProject()
{
    update({std::make_shared<ProjectSettings>(), std::make_shared<Catalog>(),
            std::make_shared<Agenda>(), std::make_shared<std::vector<SourceState>>()});
}

void WindowState::signalAll()
{
    update({settings.shared(), catalog.shared(), agenda.shared(), sources.shared()});
}

} // namespace benchtrail
