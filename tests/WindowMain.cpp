#include "model/base/Files.h"
#include "tests/support/Test.h"
#include "tests/window/Session.h"

#include <QApplication>

int main(int argc, char **argv)
{
    const benchtrail::ScratchFolder home;
    benchtrail::test::isolateWindows(home.path());
    const QApplication application(argc, argv);
    benchtrail::applyTheme(benchtrail::Scheme::Light);
    return benchtrail::test::runTests(QApplication::arguments());
}
