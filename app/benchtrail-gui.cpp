#include "app/gui/Dashboard.h"
#include "app/gui/PlotFile.h"
#include "model/base/Error.h"
#include "model/base/Progress.h"
#include "model/config/Project.h"
#include "views/plots/CommitAxis.h"
#include "views/plots/Scene.h"
#include "views/shell/Preferences.h"
#include "views/widgets/Theme.h"

#include <QApplication>
#include <QCommandLineOption>
#include <QCommandLineParser>
#include <QIcon>

#include <csignal>
#include <iostream>
#include <system_error>

using namespace benchtrail;

namespace {

/// Draws a file for `benchtrail plot` or `benchtrail sweep -o`, which has already checked the
/// arguments. An error goes to standard output, where the calling program reads and reports it.
int plot(const QCommandLineParser &parser, const ProjectFiles &files)
{
    PlotRequest request{parser.positionalArguments().value(0).toStdString(),
                        parser.value("machine").toStdString(), parser.value("plot").toStdString()};
    request.options.axis = parser.value("axis") == "dates" ? AxisKind::Dates : AxisKind::Commits;
    request.options.scale = parser.value("scale") == "log"       ? ValueScale::Logarithmic
                            : parser.value("scale") == "percent" ? ValueScale::Percent
                                                                 : ValueScale::Absolute;
    request.width = parser.value("width").toInt();
    if (const int days = parser.value("days").toInt(); days > 0)
        request.days = days;
    applyTheme(parser.value("theme") == "dark" ? Scheme::Dark : Scheme::Light);
    try {
        Progress progress;
        SweepRequest sweep{request.glob,
                           {},
                           parser.value("x").toStdString(),
                           parser.value("ratio").toStdString(),
                           request.machines};
        for (const QString &revision : parser.positionalArguments().mid(1))
            sweep.revisions.push_back(revision.toStdString());
        if (sweep.key.empty())
            writePlots(findProject(".", files), request, progress);
        else
            writeSweep(findProject(".", files), sweep, request, progress);
        return 0;
    } catch (const std::exception &error) {
        std::cout << error.what() << '\n';
        const bool isOfMachine = dynamic_cast<const MachineError *>(&error)
                                 || dynamic_cast<const std::system_error *>(&error)
                                 || dynamic_cast<const std::bad_alloc *>(&error);
        return isOfMachine ? 3 : 2;
    }
}

} // namespace

int main(int argc, char **argv)
{
    // A write past `ulimit -f` should fail with an error instead of killing the process. An empty
    // handler is used because child processes would inherit SIG_IGN.
    std::signal(SIGXFSZ, [](int) {});
    const QApplication application(argc, argv);
    QApplication::setApplicationName("benchtrail");
    QApplication::setDesktopFileName(APPLICATION_ID);
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "The window of benchtrail. `benchtrail open` and `benchtrail plot` start it.");
    parser.addHelpOption();
    parser.addOptions({{"db", "The database.", "FILE"}, {"config", "The config.", "FILE"}});
    for (const LinkFlag &flag : linkFlags())
        parser.addOption({flag.name, flag.help, flag.valueName});
    for (const char *name : {"plot", "axis", "scale", "width", "theme"}) {
        QCommandLineOption option(name, {}, "VALUE");
        option.setFlags(QCommandLineOption::HiddenFromHelp);
        parser.addOption(option);
    }
    parser.addPositionalArgument(
        "PATH", "A project, a database, a repository, or a result file, folder or archive.");
    parser.process(application);
    const ProjectFiles files{parser.value("db").toStdString(),
                             parser.value("config").toStdString()};
    if (parser.isSet("plot"))
        return plot(parser, files);

    applyTheme(preferences::scheme());
    QApplication::setWindowIcon(QIcon(":/" APPLICATION_ID ".svg"));
    ViewLink link;
    for (const LinkFlag &flag : linkFlags())
        link.*flag.field = parser.value(flag.name).toStdString();
    Dashboard dashboard;
    dashboard.window().setLink(link);
    dashboard.open(parser.positionalArguments().value(0).toStdString(), files);
    dashboard.window().show();
    return QApplication::exec();
}
