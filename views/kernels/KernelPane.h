#pragma once

#include "views/kernels/KernelCells.h"
#include "views/shell/Live.h"

#include <QWidget>

class QLabel;
class QTabWidget;

namespace benchtrail {

class Table;
struct Context;

/// Lists the kernels of a base and a head, each with its share of the change, and shows the history
/// of the selected kernel.
class KernelPane : public QWidget
{
public:
    using Explanations = std::shared_ptr<const std::vector<Explanation>>;

    KernelPane(Context &context, const Live<KernelHistory> &history);

    /// A null pointer clears the pane.
    void setExplanations(Explanations explanations);

protected:
    /// Requests the selected kernel's history again if necessary. Compare and Triage each have a
    /// pane, and they share one loaded history.
    void showEvent(QShowEvent *event) override;

private:
    void showKernels();
    void followCurrent();
    void showHistory();

    Context &m_context;
    const Live<KernelHistory> &m_history;
    QLabel *m_sentences;
    Table *m_kernels;
    Table *m_steps;
    std::function<void()> m_refresh;
    Explanations m_explanations;
    /// These point into the explanations, which the table's rows keep alive.
    std::vector<KernelRow> m_rows;
    std::optional<KernelAddress> m_followed;
};

/// Adds Ctrl+K to a screen, to switch between its first tab and its second, the kernels.
void addKernelsCommand(QWidget *screen, QTabWidget *tabs);
/// Shows "Why: …" in the label, or hides the label if `why` is empty.
void showWhy(QLabel *label, const std::string &why);

} // namespace benchtrail
