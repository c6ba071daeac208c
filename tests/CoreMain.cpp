#include "tests/support/Test.h"

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    return benchtrail::test::runTests(QCoreApplication::arguments());
}
