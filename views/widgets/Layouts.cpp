#include "views/widgets/Layouts.h"

#include "views/widgets/Widgets.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QObject>
#include <QSplitter>
#include <QTabWidget>
#include <QVBoxLayout>
#include <QWidget>

namespace benchtrail {

namespace {

void addAll(QBoxLayout *layout, const QList<QWidget *> &widgets, const QWidget *growing,
            int spacing)
{
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(spacing);
    for (QWidget *widget : widgets) {
        if (widget)
            layout->addWidget(widget, widget == growing ? 1 : 0);
        else
            layout->addStretch(1);
    }
}

} // namespace

QWidget *makeRow(const QList<QWidget *> &widgets, QWidget *growing)
{
    auto *row = new QWidget;
    addAll(new QHBoxLayout(row), widgets, growing, 8);
    return row;
}

QWidget *makeBar(const QList<QWidget *> &widgets, QWidget *growing)
{
    QWidget *bar = makeRow(widgets, growing);
    bar->layout()->setContentsMargins(12, 7, 12, 6);
    return bar;
}

QWidget *makeColumn(const QList<QWidget *> &widgets, QWidget *growing, int margin, int spacing)
{
    auto *column = new QWidget;
    column->setObjectName("panel");
    addAll(new QVBoxLayout(column), widgets, growing, spacing);
    column->layout()->setContentsMargins(margin, margin, margin, margin);
    return column;
}

QWidget *makeForm(const QList<std::pair<QString, QWidget *>> &fields, int labelWidth)
{
    auto *form = new QWidget;
    auto *layout = new QGridLayout(form);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setColumnStretch(1, 1);
    layout->setColumnMinimumWidth(0, form->fontMetrics().horizontalAdvance('x') * labelWidth);
    for (int row = 0; row < fields.size(); ++row) {
        layout->addWidget(makeLabel(Look::Dim, fields[row].first), row, 0);
        layout->addWidget(fields[row].second, row, 1);
    }
    return form;
}

QSplitter *makeSplitter(const QString &name, Qt::Orientation orientation,
                        const QList<QWidget *> &widgets, const QList<int> &sizes, int growing)
{
    auto *splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    for (QWidget *widget : widgets)
        splitter->addWidget(widget);
    if (growing >= 0)
        splitter->setStretchFactor(growing, 1);
    splitter->setSizes(sizes);
    return splitter;
}

QTabWidget *makeTabs(const QString &accessibleName,
                     const QList<std::pair<QString, QWidget *>> &pages)
{
    auto *tabs = new QTabWidget;
    tabs->setObjectName("panel");
    tabs->setAttribute(Qt::WA_StyledBackground);
    tabs->setAccessibleName(accessibleName);
    for (const auto &[title, page] : pages)
        tabs->addTab(page, title);
    return tabs;
}

void fill(QWidget *parent, QWidget *child)
{
    addAll(new QVBoxLayout(parent), {child}, child, 0);
}

} // namespace benchtrail
