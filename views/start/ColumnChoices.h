#pragma once

#include "model/results/ColumnSetting.h"

#include <QScrollArea>
#include <functional>
#include <vector>

class QComboBox;
class QLineEdit;

namespace benchtrail {

/// Lets the user choose the role and the unit of each column of an imported table.
class ColumnChoices : public QScrollArea
{
public:
    explicit ColumnChoices(std::function<void()> onChanged);

    /// Reuses the widgets if the column titles are the same, so that keyboard focus is not lost.
    void showColumns(const std::vector<ReadColumn> &columns);
    void reset();

    /// The settings of only those columns that the user has changed.
    const ColumnSettings &chosen() const { return m_chosen; }

private:
    struct Choice
    {
        std::string title;
        QComboBox *role = nullptr;
        QLineEdit *unit = nullptr;
    };

    void rebuild(const std::vector<ReadColumn> &columns);
    void choose(const Choice &choice);

    std::function<void()> m_onChanged;
    std::vector<Choice> m_choices;
    ColumnSettings m_chosen;
};

} // namespace benchtrail
