#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace benchtrail {

// Each of these opens a dialog and returns at once. `onChosen` is called unless the user cancels.

void chooseFolder(QWidget *parent, const QString &title,
                  std::function<void(const QString &)> onChosen);
void chooseFile(QWidget *parent, const QString &title,
                std::function<void(const QString &)> onChosen);
void chooseFileToSave(QWidget *parent, const QString &suggestion, const QString &filter,
                      std::function<void(const QString &)> onChosen);

} // namespace benchtrail
