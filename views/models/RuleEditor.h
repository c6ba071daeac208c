#pragma once

#include "model/answers/ModelHistory.h"
#include "model/answers/ProjectSettings.h"
#include "model/config/Rules.h"
#include "model/results/Series.h"
#include "views/shell/Live.h"

#include <QHideEvent>
#include <QString>
#include <QWidget>

#include <vector>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace benchtrail {

struct Context;

/// Edits the rule of one series of the selected model. The plots preview the effect of each edit.
class RuleEditor : public QWidget
{
public:
    RuleEditor(Context &context, const Live<ProjectSettings> &settings,
               const Live<ModelHistory> &history);

    void showProblem(const QString &message);

protected:
    void hideEvent(QHideEvent *event) override;

private:
    void followModel();
    void load();
    void tryEdit();
    void describeEffect();
    RuleEdit edit() const;

    Context &m_context;
    const Live<ProjectSettings> &m_settings;
    const Live<ModelHistory> &m_history;
    std::vector<Series> m_series;
    QComboBox *m_metric;
    QLineEdit *m_relative;
    QLineEdit *m_absolute;
    QComboBox *m_better;
    QComboBox *m_formerName;
    QCheckBox *m_mute;
    QLabel *m_effect;
    QPushButton *m_save;
    bool m_isEdited = false;
};

} // namespace benchtrail
