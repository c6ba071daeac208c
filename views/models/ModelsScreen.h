#pragma once

#include <QWidget>

namespace benchtrail {

class RuleEditor;
struct Context;

/// The model tree, the plots of the selected model, its inspector and rules, and the findings.
class ModelsScreen : public QWidget
{
public:
    explicit ModelsScreen(Context &context);

    RuleEditor &ruleEditor() { return *m_rules; }

private:
    RuleEditor *m_rules;
};

} // namespace benchtrail
