#include "views/triage/TriageScreen.h"

#include "model/base/Error.h"
#include "model/base/Text.h"
#include "model/base/Time.h"
#include "model/report/IncidentText.h"
#include "model/results/Commit.h"
#include "model/results/Series.h"
#include "model/triage/Rulings.h"
#include "model/triage/Triage.h"
#include "views/compare/AcceptDialog.h"
#include "views/shell/Context.h"
#include "views/shell/Selection.h"
#include "views/triage/AgendaTable.h"
#include "views/triage/IncidentView.h"
#include "views/widgets/FileDialogs.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Widgets.h"

#include <QAction>
#include <QCheckBox>
#include <QInputDialog>
#include <QLineEdit>
#include <QList>
#include <QMenu>
#include <QPoint>
#include <QPushButton>
#include <QSplitter>

#include <QComboBox>
#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <utility>

namespace benchtrail {

namespace {

constexpr std::size_t othersOffered = 30;

} // namespace

TriageScreen::TriageScreen(Context &context, const Live<ProjectSettings> &settings,
                           const Live<Agenda> &agenda, IncidentFocus &focus,
                           const Live<ModelHistory> &history, const Live<Incident> &described,
                           const Live<KernelHistory> &kernelHistory,
                           const Live<IncidentCauses> &causes, QWidget *changes,
                           AcceptDialog *acceptDialog)
    : m_context(context), m_settings(settings), m_agenda(agenda), m_focus(focus),
      m_acceptDialog(acceptDialog), m_table(new AgendaTable(context, agenda, focus, causes)),
      m_view(new IncidentView(context, settings, agenda, focus, history, described, kernelHistory,
                              changes)),
      m_owner(makeField("Owner", "Owner (O)")), m_note(makeField("Note", "Note (T)")),
      m_link(makeField("Issue link", "Issue link (L)")),
      m_pictures(new QCheckBox("Minutes with pictures"))
{
    m_pictures->setAccessibleName("Pictures");
    addCommand(this, "Next Incident", {{"Right"}, {"J"}}, [this] { m_table->moveCurrentBy(1); });
    addCommand(this, "Previous Incident", {{"Left"}, {"K"}},
               [this] { m_table->moveCurrentBy(-1); });
    addCommand(this, "Filter by Cause", {{"Y"}}, [this] { m_table->causeChooser()->showPopup(); });
    QWidget *controls = makeColumn({makeRulingBar(), makeDetailBar()}, nullptr, 10, 8);
    controls->setObjectName("footer");
    addCommand(this, "Minutes with &Pictures", {{"P"}}, [this] { m_pictures->click(); });
    QPushButton *end =
        makeButton(addCommand(this, "&End the meeting…", {{"Ctrl+E"}}, [this] { endMeeting(); }));
    QPushButton *publish = makeButton(addCommand(
        this, "P&ublish", {{"Ctrl+P"}}, [&context] { emit context.requests.publishDecisions(); }));
    publish->setToolTip("Push the decisions to the team's results branch (Ctrl+P)");
    QWidget *side = makeColumn(
        {makeColumn(
             {makeRow({makeLabel(Look::Heading, "Agenda"), stretch, m_table->causeChooser()}),
              m_table->headline()},
             nullptr, 12, 2),
         m_table, makeColumn({m_pictures, makeRow({end, publish}, end)}, nullptr, 10, 12)},
        m_table);
    QSplitter *top = makeSplitter("triage-agenda", Qt::Horizontal, {side, m_view}, {3500, 6500});
    QSplitter *body =
        makeSplitter("triage-plots", Qt::Vertical, {top, m_view->lists()}, {7400, 2600});
    fill(this, makeColumn({body, controls}, body));
    setFocusProxy(m_table);
    connect(&focus, &IncidentFocus::changed, this, [this, controls, publish] {
        showDetails();
        publish->setVisible(m_settings->hasTeam);
        for (QWidget *control : controls->findChildren<QWidget *>()) {
            if (control->inherits("QLineEdit")
                || (control->inherits("QPushButton") && control->accessibleName() != "Undo"))
                control->setEnabled(m_focus.incident() != nullptr);
        }
    });
}

QAction *TriageScreen::addIncidentCommand(const QString &text, const char *key, Act act)
{
    return addCommand(this, text, {{key}}, [this, act = std::move(act)] {
        try {
            if (m_settings->isTemporary)
                throw InputError("Decisions would be lost here. Import these results into a "
                                 "project under Sources first.");
            if (const Incident *incident = m_focus.incident())
                act(*incident);
        } catch (const InputError &fault) {
            emit m_context.requests.announce(fault.what());
        }
    });
}

QWidget *TriageScreen::makeRulingBar()
{
    QList<QWidget *> buttons;
    const auto add = [&](const char *text, const char *key, Act act) {
        QPushButton *button = makeButton(addIncidentCommand(text, key, std::move(act)));
        button->setText(QString("%1  %2").arg(key, text));
        button->setFocusPolicy(Qt::NoFocus);
        buttons.append(button);
    };
    for (const auto &ruling :
         {std::tuple("Investigating", "I", Action::Investigating),
          std::tuple("Accepted", "A", Action::Accepted), std::tuple("Noise", "N", Action::Noise),
          std::tuple("Infrastructure", "R", Action::Infrastructure),
          std::tuple("Fixed", "F", Action::Fixed)})
        add(std::get<0>(ruling), std::get<1>(ruling),
            [this, action = std::get<2>(ruling)](const Incident &incident) {
                rule(incident, action);
            });
    add("Duplicate…", "D", [this](const Incident &incident) {
        chooseOther(incident, [this](const Incident &one, const Incident &other) {
            rule(one, Action::Duplicate, m_context.catalog->timeline.at(other.commit).name);
        });
    });
    const QList<QAction *> more = {
        addIncidentCommand(
            "&Merge with…", "M",
            [this](const Incident &incident) {
                chooseOther(incident, [this](const Incident &one, const Incident &other) {
                    record({mergeOf(one, other, *m_agenda, m_context.catalog->timeline)});
                });
            }),
        addIncidentCommand("&Split Off the Selected Findings", "S",
                           [this](const Incident &incident) {
                               record({splitOf(incident, m_view->selectedFindings(), *m_agenda,
                                               m_context.catalog->timeline)});
                           }),
        addIncidentCommand("Mo&ve to Another Commit…", "V",
                           [this](const Incident &) { askForCommit(); }),
        addIncidentCommand("Update the &Goldens…", "G",
                           [this](const Incident &incident) { offerGoldens(incident); }),
        addCommand(this, "Copy as a &Bug Report", {{"B"}},
                   [this] { emit m_context.requests.copyBugReport(); })};
    QPushButton *undoer = makeButton(addCommand(this, "Undo", {{"Ctrl+Z"}}, [this] { undo(); }));
    buttons.append(
        {stretch, undoer, makeMenuButton("More", [more](QMenu &menu) { menu.addActions(more); })});
    return makeRow(buttons);
}

QWidget *TriageScreen::makeDetailBar()
{
    for (const auto &entry :
         {std::pair(m_owner, "O"), std::pair(m_note, "T"), std::pair(m_link, "L")}) {
        QLineEdit *field = entry.first;
        field->setToolTip(
            "This is saved with the next decision. Enter returns to the agenda, and saves "
            "an owner at once.");
        addCommand(this, "Type the " + field->accessibleName(), {{entry.second}}, [field] {
            field->setFocus();
            field->selectAll();
        });
        connect(field, &QLineEdit::returnPressed, this, [this] {
            m_table->setFocus();
            if (m_focus.incident() && !m_settings->isTemporary
                && (m_owner->isModified() || m_note->isModified() || m_link->isModified()))
                amend(*m_focus.incident());
        });
    }
    return makeRow({m_owner, m_note, m_link}, m_note);
}

void TriageScreen::showDetails()
{
    const Incident *incident = m_focus.incident();
    const bool isSame = incident && std::exchange(m_detailed, incident->id) == incident->id;
    const Decision *details = incident ? detailsOf(*incident, *m_agenda) : nullptr;
    const Decision last = details ? *details : Decision();
    for (const auto &[field, text] : {std::pair(m_owner, last.owner), std::pair(m_note, last.note),
                                      std::pair(m_link, last.link)}) {
        // Keep what the user is typing when new results arrive.
        if (!isSame || !field->isModified())
            field->setText(qs(text));
    }
}

Decision TriageScreen::rulingWithDetails(const Incident &incident, Action action,
                                         const std::string &commit)
{
    Decision decision = rulingOn(incident, action, *m_agenda, m_context.catalog->timeline);
    for (const auto &[field, text] :
         {std::pair(m_owner, &decision.owner), std::pair(m_note, &decision.note),
          std::pair(m_link, &decision.link)}) {
        // The fields show the details of the incident in focus. Other selected incidents take only
        // the fields that the user has edited.
        if (field->isModified() || &incident == m_focus.incident())
            *text = field->text().trimmed().toStdString();
    }
    if (!commit.empty())
        decision.commit = commit;
    return decision;
}

std::vector<const Incident *> TriageScreen::chosenIncidents(const Incident &focused) const
{
    const std::vector<const Incident *> selected = m_table->selectedIncidents();
    return selected.empty() ? std::vector{&focused} : selected;
}

void TriageScreen::rule(const Incident &focused, Action action, const std::string &commit)
{
    const std::vector<const Incident *> incidents = chosenIncidents(focused);
    std::vector<Decision> decisions;
    std::vector<std::string> goldens;
    for (const Incident *incident : incidents) {
        if (action == Action::Duplicate
            && m_context.catalog->timeline.at(incident->commit).name == commit
            && incident != &focused)
            continue; // the original is not a duplicate of itself
        decisions.push_back(rulingWithDetails(*incident, action, commit));
        if (action == Action::Accepted)
            std::ranges::move(goldenSettingsOf(*incident, *m_agenda, *m_context.catalog,
                                               m_settings->goldens, false),
                              std::back_inserter(goldens));
    }
    record(decisions);
    if (!goldens.empty())
        m_acceptDialog->offer({.settings = goldens});
    m_table->advance();
}

void TriageScreen::amend(const Incident &focused)
{
    std::vector<Decision> decisions;
    for (const Incident *incident : chosenIncidents(focused)) {
        if (incident->ruling) {
            const Decision &last = m_agenda->decisions[*incident->ruling];
            decisions.push_back(rulingWithDetails(*incident, last.action, last.commit));
        } else if (m_owner->isModified()) {
            decisions.push_back(rulingWithDetails(*incident, Action::Assign, {}));
        }
    }
    if (!decisions.empty())
        record(decisions);
}

void TriageScreen::record(const std::vector<Decision> &decisions)
{
    for (QLineEdit *field : {m_owner, m_note, m_link}) {
        if (!decisions.empty() && decisions.front().action != Action::Regroup)
            field->setModified(false);
    }
    m_decided.emplace_back(m_detailed, decisions.size());
    for (const Decision &decision : decisions)
        emit m_context.requests.decide(decision);
}

void TriageScreen::undo()
{
    for (std::size_t i = 0; i < (m_decided.empty() ? 1 : m_decided.back().second); ++i)
        emit m_context.requests.decide({.action = Action::Undo});
    if (m_decided.empty())
        return;
    m_table->select(m_decided.back().first);
    m_decided.pop_back();
}

void TriageScreen::chooseOther(const Incident &incident,
                               const std::function<void(const Incident &, const Incident &)> &act)
{
    const std::shared_ptr<const Agenda> agenda = m_agenda.shared();
    const Timeline &timeline = m_context.catalog->timeline;
    std::vector<const Incident *> others;
    for (const Incident &other : agenda->incidents) {
        if (&other != &incident && other.direction == incident.direction)
            others.push_back(&other);
    }
    if (others.empty())
        throw InputError("No other incident moved in the same direction.");
    std::ranges::stable_sort(others, {}, [&](const Incident *other) {
        return std::abs(*timeline.at(other->commit).position
                        - *timeline.at(incident.commit).position);
    });
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Incident *other : std::span(others).first(std::min(others.size(), othersOffered))) {
        menu->addAction(menuText(elided(affectedModels(*other, *agenda), 50) + ":  "
                                 + elided(culpritOf(*other, timeline), 70)),
                        this, [this, act, agenda, &incident, other] {
                            if (agenda == m_agenda.shared())
                                act(incident, *other);
                            else
                                emit m_context.requests.announce(
                                    "The incidents changed meanwhile. Choose again.");
                        });
    }
    menu->popup(m_view->mapToGlobal(QPoint(40, 70)));
    menu->setActiveAction(menu->actions().first());
}

void TriageScreen::askForCommit()
{
    auto *dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Move the incident");
    dialog->setLabelText("The commit that caused it, measured or not:");
    dialog->setTextValue(m_view->currentSuspect());
    connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString &revision) {
        if (const Incident *incident = m_focus.incident();
            incident && !revision.trimmed().isEmpty())
            record({moveOf(*incident, revision.trimmed().toStdString(), *m_agenda,
                           m_context.catalog->timeline)});
    });
    dialog->open();
}

void TriageScreen::offerGoldens(const Incident &incident)
{
    const std::vector<std::string> settings =
        goldenSettingsOf(incident, *m_agenda, *m_context.catalog, m_settings->goldens, true);
    if (!settings.empty())
        m_acceptDialog->offer({.settings = settings});
    else
        emit m_context.requests.announce("The goldens allow for this change already.");
}

void TriageScreen::endMeeting()
{
    chooseFileToSave(this, qs("triage-" + isoDate(Time::now()) + ".md"), "Markdown (*.md)",
                     [this](const QString &file) {
                         emit m_context.requests.endMeeting(file, m_pictures->isChecked());
                     });
}

} // namespace benchtrail
