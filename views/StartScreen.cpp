#include "views/StartScreen.h"

#include "views/Widgets.h"

#include <QFileDialog>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace benchtrail {

StartScreen::StartScreen()
    : m_heading(makeLabel(Look::Heading)), m_explanation(makeLabel(Look::Dim))
{
    setObjectName("panel");
    setAttribute(Qt::WA_StyledBackground);
    m_explanation->setAccessibleName("State");
    m_explanation->setWordWrap(true);
    m_explanation->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto *open = new QPushButton("Open a folder…");
    auto *demo = new QPushButton("Try the synthetic demo");
    demo->setAccessibleName("Demo");
    connect(open, &QPushButton::clicked, this, &StartScreen::chooseFolder);
    connect(demo, &QPushButton::clicked, this, &StartScreen::demoRequested);
    setFocusProxy(open);

    auto *buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(open);
    buttons->addWidget(demo);
    buttons->addStretch();
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(120, 0, 120, 0);
    layout->setSpacing(14);
    layout->addStretch(2);
    for (QLabel *label : {m_heading, m_explanation}) {
        label->setAlignment(Qt::AlignHCenter);
        layout->addWidget(label);
    }
    layout->addLayout(buttons);
    layout->addStretch(3);
}

void StartScreen::showState(const QString &heading, const QString &explanation)
{
    m_heading->setText(heading);
    m_explanation->setText(explanation);
}

void StartScreen::chooseFolder()
{
    auto *dialog = new QFileDialog(window(), "Open a project or a folder of results");
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QFileDialog::fileSelected, this, &StartScreen::folderChosen);
    dialog->open();
}

} // namespace benchtrail
