#include "views/widgets/FileDialogs.h"

#include <QFileDialog>
#include <QRegularExpression>

#include <utility>

namespace benchtrail {

namespace {

void ask(QFileDialog *dialog, std::function<void(const QString &)> onChosen)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, dialog->parent(), std::move(onChosen));
    dialog->open();
}

} // namespace

void chooseFolder(QWidget *parent, const QString &title,
                  std::function<void(const QString &)> onChosen)
{
    auto *dialog = new QFileDialog(parent, title);
    dialog->setFileMode(QFileDialog::Directory);
    ask(dialog, std::move(onChosen));
}

void chooseFile(QWidget *parent, const QString &title,
                std::function<void(const QString &)> onChosen)
{
    auto *dialog = new QFileDialog(parent, title);
    dialog->setFileMode(QFileDialog::ExistingFile);
    ask(dialog, std::move(onChosen));
}

void chooseFileToSave(QWidget *parent, const QString &suggestion, const QString &filter,
                      std::function<void(const QString &)> onChosen)
{
    // The suggestion may be a benchmark's name, with slashes and other characters unfit for a file.
    const QString name =
        QString(suggestion).replace(QRegularExpression("[^\\w.-]+"), "-").right(100);
    auto *dialog = new QFileDialog(parent, "Save", name, filter);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(name.section('.', -1));
    ask(dialog, std::move(onChosen));
}

} // namespace benchtrail
