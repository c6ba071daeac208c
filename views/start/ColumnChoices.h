#pragma once

#include "model/results/ColumnSetting.h"

#include <QScrollArea>
#include <functional>
#include <vector>

class QComboBox;
class QLineEdit;

namespace benchtrail {

/// A row for each column of a table, in which the user can say what it stands for.
class ColumnChoices : public QScrollArea
{
public:
    explicit ColumnChoices(std::function<void()> onChanged);

    /// Keeps the widgets, and so the focus, while the columns are the same.
    void showColumns(const std::vector<ReadColumn> &columns);
    void reset();

    /// Only those that the user has changed.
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
