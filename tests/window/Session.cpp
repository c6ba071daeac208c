#include "tests/window/Session.h"

#include "tests/support/Test.h"

#include <QAbstractButton>
#include <QAbstractItemModel>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QEvent>
#include <QKeyCombination>
#include <QKeySequence>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QModelIndexList>
#include <QStringList>
#include <QTest>
#include <QTextBrowser>
#include <QUrl>
#include <QWidget>

namespace benchtrail::test {

void isolateWindows(const std::filesystem::path &folder)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_FONT_DPI", "96");
    for (const char *variable :
         {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, folder.c_str());
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
}

Session::Session(const std::filesystem::path &path, bool checksModels)
{
    for (QTreeView *view :
         checksModels ? window().findChildren<QTreeView *>() : QList<QTreeView *>())
        new QAbstractItemModelTester(view->model(), view);
    QObject::connect(&state().catalog, &LiveSignal::changed, &window(), [this] {
        if (!state().catalog->models.empty()) // opening a project starts by emptying the catalog
            ++m_catalogLoads;
    });
    m_dashboard.open(path);
    window().show();
    window().activateWindow();
    if (!QTest::qWaitForWindowActive(&window()))
        throw std::runtime_error("the window did not open");
    settle();
}

void Session::settle()
{
    for (int quiet = 0, waited = 0; quiet < 3; ++waited) {
        QTest::qWait(2);
        quiet = m_dashboard.isBusy() ? 0 : quiet + 1;
        if (waited > 60'000)
            throw std::runtime_error("the window stayed busy");
    }
    // With no window manager, nothing gives the focus back when a dialog has closed.
    if (!QApplication::activePopupWidget()
        && (!QApplication::focusWindow() || !QApplication::focusWindow()->isVisible())) {
        window().activateWindow();
        QTest::qWait(5);
    }
}

void Session::awaitFirstPoll()
{
    // The first load is that of opening the project.
    if (!QTest::qWaitFor([this] { return m_catalogLoads >= 2; }, 60'000))
        throw std::runtime_error("the window did not poll the disk");
    settle();
}

QList<QWidget *> Session::named(const QString &name)
{
    QList<QWidget *> widgets = window().findChildren<QWidget *>();
    widgets.removeIf([&](const QWidget *widget) { return widget->accessibleName() != name; });
    std::stable_partition(widgets.begin(), widgets.end(), std::mem_fn(&QWidget::isVisible));
    return widgets;
}

std::string Session::label(const QString &name)
{
    return find<QLabel>(name).text().toStdString();
}

std::string Session::inspector()
{
    return find<QTextBrowser>("Inspector").toPlainText().toStdString();
}

std::string Session::column(const QString &table, int column)
{
    const QAbstractItemModel &model = *find<QTreeView>(table).model();
    QStringList texts;
    for (int row = 0; row < model.rowCount(); ++row)
        texts.append(model.index(row, column).data().toString());
    return texts.join('|').toStdString();
}

void Session::press(const char *keys)
{
    const QKeyCombination combination = QKeySequence(keys)[0];
    QTest::keyClick(QApplication::focusWindow(), combination.key(),
                    combination.keyboardModifiers());
    settle();
}

void Session::type(const QString &text)
{
    QTest::keyClicks(QApplication::focusWidget(), text);
    settle();
}

void Session::enter(const QString &field, const QString &text)
{
    auto &edit = find<QLineEdit>(field);
    edit.setFocus();
    edit.selectAll();
    QTest::keyClick(&edit, Qt::Key_Delete);
    QTest::keyClicks(&edit, text);
    settle();
}

void Session::click(const QString &button)
{
    auto &widget = find<QAbstractButton>(button);
    if (!QTest::qWaitFor([&] { return widget.isEnabled() && widget.isVisible(); }, 20'000))
        throw std::runtime_error("cannot click " + button.toStdString());
    QTest::mouseClick(&widget, Qt::LeftButton, {}, {8, widget.height() / 2});
    settle();
}

void Session::clickRow(const QString &view, const QString &text, int column,
                       Qt::KeyboardModifiers modifiers)
{
    auto &tree = find<QTreeView>(view);
    const QModelIndexList rows =
        tree.model()->match(tree.model()->index(0, column), Qt::DisplayRole, text, 1,
                            Qt::MatchFixedString | Qt::MatchRecursive);
    if (rows.empty())
        throw std::runtime_error("there is no row " + text.toStdString());
    tree.scrollTo(rows[0]);
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, modifiers,
                      tree.visualRect(rows[0]).center());
    settle();
}

void Session::drop(const std::filesystem::path &path)
{
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(QString::fromStdString(std::filesystem::absolute(path)))});
    QDragEnterEvent enter(QPoint(5, 5), Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window(), &enter);
    QApplication::sendEvent(&window(), &drop);
    settle();
}

void Session::chooseFile(const std::filesystem::path &path)
{
    auto *name = window().findChild<QLineEdit *>("fileNameEdit");
    if (!name)
        throw std::runtime_error("no file dialog is open");
    name->setText(QString::fromStdString(std::filesystem::absolute(path)));
    QTest::keyClick(name, Qt::Key_Return);
    settle();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

} // namespace benchtrail::test
