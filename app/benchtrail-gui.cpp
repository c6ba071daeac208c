#include "app/gui/Dashboard.h"
#include "views/Theme.h"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char **argv)
{
    using namespace benchtrail;
    const QApplication application(argc, argv);
    QApplication::setApplicationName("benchtrail");

    QCommandLineParser parser;
    parser.setApplicationDescription("The window of benchtrail; `benchtrail open` starts it.");
    parser.addHelpOption();
    parser.addOptions({{"db", "The database.", "FILE"}, {"config", "The config.", "FILE"}});
    parser.addPositionalArgument("PATH", "A project, a database, or a result file or folder.");
    parser.process(application);

    applyTheme(systemScheme());
    Dashboard dashboard;
    dashboard.open(parser.positionalArguments().value(0).toStdString(),
                   {parser.value("db").toStdString(), parser.value("config").toStdString()});
    dashboard.window().show();
    return QApplication::exec();
}
