#pragma once

#include "model/results/Catalog.h"

#include <QFocusEvent>
#include <QKeyEvent>
#include <QLineEdit>
#include <QString>

#include <memory>
#include <string>

class QCompleter;

namespace benchtrail {

/// A field for a revision, with completion from any part of a hash, tag, branch or subject.
class RevisionBox : public QLineEdit
{
    Q_OBJECT

public:
    RevisionBox(const QString &accessibleName, const QString &placeholder);

    void offer(std::shared_ptr<const Catalog> catalog);
    /// Returns the commit of the chosen completion, or else the text that was typed.
    std::string revision() const;
    /// A known commit is shown with its subject.
    void setRevision(const std::string &revision);

signals:
    void entered();

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void focusInEvent(QFocusEvent *event) override;

private:
    void listEntries();

    std::shared_ptr<const Catalog> m_catalog = std::make_shared<Catalog>();
    QCompleter *m_completer;
    bool m_isListed = false;
};

} // namespace benchtrail
