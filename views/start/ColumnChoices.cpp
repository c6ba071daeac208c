#include "views/start/ColumnChoices.h"

#include "model/base/Text.h"
#include "views/widgets/Layouts.h"
#include "views/widgets/Widgets.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <algorithm>

namespace benchtrail {

ColumnChoices::ColumnChoices(std::function<void()> onChanged) : m_onChanged(std::move(onChanged))
{
    setAccessibleName("Columns");
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    hide();
}

void ColumnChoices::reset()
{
    m_chosen.clear();
    showColumns({});
}

void ColumnChoices::rebuild(const std::vector<ReadColumn> &columns)
{
    constexpr std::size_t longestText = 28;
    QStringList roles;
    for (const ColumnRole role : columnRoles)
        roles.append(qs(nameOf(role)));
    auto *rows = new QWidget;
    auto *grid = new QGridLayout(rows);
    grid->setContentsMargins(0, 0, 8, 0);
    grid->setHorizontalSpacing(18);
    int place = 0;
    for (const char *heading : {"Column", "First row", "Stands for", "Unit"})
        grid->addWidget(makeLabel(Look::Dim, heading), 0, place++);

    m_choices.clear();
    for (const ReadColumn &column : columns) {
        const Choice choice{column.title, makeChooser(qs("Role of " + column.title), roles),
                            makeField(qs("Unit of " + column.title), "such as ms")};
        choice.role->setPlaceholderText("Choose…");
        const int row = grid->rowCount();
        grid->addWidget(makeLabel(Look::Normal, qs(elided(column.title, longestText))), row, 0);
        grid->addWidget(makeLabel(Look::Dim, qs(elided(column.example, longestText))), row, 1);
        grid->addWidget(choice.role, row, 2);
        grid->addWidget(choice.unit, row, 3);
        connect(choice.role, &QComboBox::activated, this, [this, choice] { choose(choice); });
        connect(choice.unit, &QLineEdit::textEdited, this, [this, choice] { choose(choice); });
        m_choices.push_back(choice);
    }
    grid->setColumnStretch(4, 1);
    grid->setRowStretch(grid->rowCount(), 1);
    setWidget(makeColumn({rows}, rows));
}

void ColumnChoices::showColumns(const std::vector<ReadColumn> &columns)
{
    if (!std::ranges::equal(columns, m_choices, {}, &ReadColumn::title, &Choice::title))
        rebuild(columns);
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const std::optional<ColumnSetting> &setting = columns[i].setting;
        m_choices[i].role->setCurrentIndex(setting ? static_cast<int>(setting->role) : -1);
        m_choices[i].unit->setVisible(setting && setting->role == ColumnRole::Result);
        if (setting && !setting->unit.empty() && m_choices[i].unit->text().isEmpty())
            m_choices[i].unit->setPlaceholderText("as the file says");
    }
    setVisible(!columns.empty());
}

void ColumnChoices::choose(const Choice &choice)
{
    const auto role = static_cast<ColumnRole>(choice.role->currentIndex());
    m_chosen[choice.title] = {
        role, role == ColumnRole::Result ? choice.unit->text().trimmed().toStdString() : ""};
    m_onChanged();
}

} // namespace benchtrail
