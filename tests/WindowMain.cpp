#include "tests/support/Test.h"
#include "views/Theme.h"

#include <QApplication>

int main(int argc, char **argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_FONT_DPI", "96");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    benchtrail::applyTheme(benchtrail::Scheme::Light);
    return benchtrail::test::runTests(QApplication::arguments());
}
