#include "views/models/RuleEditor.h"

#include "model/answers/ModelHistory.h"
#include "model/base/Text.h"
#include "model/config/ConfigEdits.h"
#include "model/results/Numbers.h"
#include "model/results/Units.h"
#include "model/triage/Finding.h"
#include "views/shell/Context.h"
#include "views/shell/Selection.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QStringList>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace benchtrail {

namespace {

constexpr std::array<std::optional<Better>, 4> directions = {std::nullopt, Better::Lower,
                                                             Better::Higher, Better::None};

/// Returns the benchmarks that this series may have been renamed from: those with the same metric,
/// machine and unit whose results end earlier.
QStringList likelyFormerNames(const Catalog &catalog, const Series &series)
{
    const auto endOf = [&](const Series &one) {
        return one.latestCommit ? catalog.timeline.indexOf(*one.latestCommit) : std::nullopt;
    };
    QStringList names;
    for (const Series &other : catalog.series) {
        if (other.key.metric == series.key.metric && other.key.machine == series.key.machine
            && other.unit == series.unit && endOf(other) < endOf(series))
            names.append(qs(other.key.benchmark));
    }
    return names;
}

} // namespace

RuleEditor::RuleEditor(Context &context, const Live<ProjectSettings> &settings,
                       const Live<ModelHistory> &history)
    : m_context(context), m_settings(settings), m_history(history), m_metric(makeChooser("Metric")),
      m_relative(makeField("Relative threshold", "such as 3%")),
      m_absolute(makeField("Absolute threshold", "such as 0.5 ms")),
      m_better(makeChooser("Better", {"automatic", "lower", "higher", "neither"})),
      m_formerName(makeChooser("Former name")), m_mute(new QCheckBox("Mute: plot, but never flag")),
      m_effect(makeParagraph(Look::Dim, "Effect")),
      m_save(makePrimaryButton("Save", [this] { emit m_context.requests.saveRule(edit()); }))
{
    m_mute->setAccessibleName("Mute");
    m_save->setToolTip("Write it to benchtrail.toml (Enter)");
    m_formerName->setToolTip("After a rename, join the history of the former name to this one");
    for (QComboBox *chooser : {m_metric, m_formerName})
        chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    auto *scroller = new QScrollArea;
    scroller->setWidgetResizable(true);
    scroller->setWidget(
        makeColumn({makeForm({{"Series", m_metric},
                              {"At least", m_relative},
                              {"and", m_absolute},
                              {"Better", m_better},
                              {"Formerly", m_formerName}}),
                    m_mute, makeRow({m_save, makeButton("Revert", [this] { load(); }), stretch}),
                    m_effect, stretch},
                   nullptr, 12, 9));
    fill(this, scroller);
    setFocusProxy(m_relative);

    for (QLineEdit *field : {m_relative, m_absolute}) {
        connect(field, &QLineEdit::textEdited, this, &RuleEditor::tryEdit);
        connect(field, &QLineEdit::returnPressed, m_save, &QPushButton::click);
    }
    for (QComboBox *chooser : {m_better, m_formerName})
        connect(chooser, &QComboBox::activated, this, &RuleEditor::tryEdit);
    connect(m_mute, &QCheckBox::clicked, this, &RuleEditor::tryEdit);
    connect(m_metric, &QComboBox::activated, this, &RuleEditor::load);
    connect(&context.selection, &Selection::modelChanged, this,
            whenVisible(this, [this] { followModel(); }));
    connect(&history, &LiveSignal::changed, this, &RuleEditor::describeEffect);
}

void RuleEditor::followModel()
{
    const Catalog &catalog = *m_context.catalog;
    const std::optional<ModelChoice> choice = m_context.selection.choice();
    const std::optional<RuleEdit> unsaved = m_isEdited ? std::optional(edit()) : std::nullopt;
    const QString metric = m_metric->currentText();
    m_series.clear();
    m_metric->clear();
    for (const std::size_t index :
         choice ? catalog.models[choice->model].machines[choice->machine].series
                : std::vector<std::size_t>()) {
        const SeriesKey &key = m_series.emplace_back(catalog.series[index]).key;
        m_metric->addItem(qs(key.metric + " on " + key.machine));
    }
    m_metric->setCurrentIndex(std::max(0, m_metric->findText(metric)));
    // Keep an unsaved edit of the same series when new results arrive.
    if (!unsaved || m_series.empty() || edit().key != unsaved->key
        || ruleEditOf(m_settings->rules, unsaved->key) == *unsaved)
        load();
}

void RuleEditor::load()
{
    if (std::exchange(m_isEdited, false))
        emit m_context.requests.tryRule(std::nullopt);
    if (m_series.empty())
        return;
    const Series &series = m_series.at(static_cast<std::size_t>(m_metric->currentIndex()));
    const RuleEdit saved = ruleEditOf(m_settings->rules, series.key);
    m_relative->setText(qs(saved.relative));
    m_absolute->setText(qs(saved.absolute));
    m_better->setCurrentIndex(
        static_cast<int>(std::ranges::find(directions, saved.better) - directions.begin()));
    m_mute->setChecked(saved.mute);
    m_formerName->clear();
    m_formerName->addItem("no other name");
    if (!saved.formerNames.empty())
        m_formerName->addItem(qs(saved.formerNames.front()));
    m_formerName->setCurrentIndex(m_formerName->count() - 1);
    m_formerName->addItems(likelyFormerNames(*m_context.catalog, series));
    describeEffect();
}

RuleEdit RuleEditor::edit() const
{
    RuleEdit edit = ruleEditOf(m_settings->rules,
                               m_series.at(static_cast<std::size_t>(m_metric->currentIndex())).key);
    edit.relative = m_relative->text().trimmed().toStdString();
    if (parseNumber(edit.relative))
        edit.relative += '%';
    edit.absolute = m_absolute->text().trimmed().toStdString();
    edit.better = directions.at(static_cast<std::size_t>(m_better->currentIndex()));
    edit.mute = m_mute->isChecked();
    // Only the first former name is shown; others stay as they are.
    if (!edit.formerNames.empty())
        edit.formerNames.erase(edit.formerNames.begin());
    if (m_formerName->currentIndex() > 0)
        edit.formerNames.insert(edit.formerNames.begin(),
                                m_formerName->currentText().toStdString());
    return edit;
}

void RuleEditor::tryEdit()
{
    m_isEdited = true;
    const RuleEdit edited = edit();
    const std::string &unit = m_series.at(static_cast<std::size_t>(m_metric->currentIndex())).unit;
    if (const auto amount = parseQuantity(edited.absolute);
        amount && amount->unit != unit && !(amount->unit.empty() && unit == units::count))
        return showProblem(qs(fmt::format("Give the amount in a unit of this series, such as {}.",
                                          formatValue(1, unit))));
    emit m_context.requests.tryRule(edited);
}

void RuleEditor::describeEffect()
{
    const std::shared_ptr<const ModelHistory> &history = m_history.shared();
    if (!isVisible() || !history || m_series.empty())
        return;
    const Series &series = m_series.at(static_cast<std::size_t>(m_metric->currentIndex()));
    const auto shown = std::ranges::find(history->series, series.id,
                                         [](const SeriesHistory &one) { return one.series.id; });
    if (shown == history->series.end())
        return;
    std::string text = counted(shown->findings.size(), "finding");
    text += m_isEdited ? fmt::format(
                " with this rule, and {} without. It is not saved yet.",
                std::ranges::count(history->agenda->findings, series.id, &Finding::series))
                       : ". The plots show the effect of an edit at once.";
    if (series.noise && series.kind == Kind::Noisy)
        text += fmt::format("\n\nThis series' standard deviation is {:.2g}%. A threshold never "
                            "narrows the noise band.",
                            100 * *series.noise);
    if (history->settings->isTemporary)
        text += "\n\nImport these results into a project to save rules.";
    m_effect->setText(qs(text));
    m_save->setEnabled(m_isEdited && !history->settings->isTemporary);
}

void RuleEditor::showProblem(const QString &message)
{
    m_effect->setText(message);
    m_save->setEnabled(false);
}

void RuleEditor::hideEvent(QHideEvent *event)
{
    // Discard an unsaved edit when the editor is hidden, so that the plots never use a rule that
    // the user cannot see.
    if (m_isEdited && !event->spontaneous())
        load();
}

} // namespace benchtrail
