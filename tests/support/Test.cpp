#include "tests/support/Test.h"

#include "model/base/Error.h"

#include <map>

namespace benchtrail::test {
namespace {

std::map<QString, std::function<std::unique_ptr<QObject>()>> &registry()
{
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> tests;
    return tests;
}

} // namespace

bool registerTest(const char *name, std::function<std::unique_ptr<QObject>()> make)
{
    return registry().emplace(name, std::move(make)).second;
}

int runTests(const QStringList &arguments)
{
    const QString wanted = arguments.value(1);
    if (!wanted.isEmpty() && !registry().contains(wanted)) {
        qCritical("There is no test class %s", qPrintable(wanted));
        return 1;
    }
    int failures = 0;
    for (const auto &[name, make] : registry()) {
        if (wanted.isEmpty() || name == wanted)
            failures += QTest::qExec(make().get(), arguments.mid(0, 1) + arguments.mid(2));
    }
    return failures > 0 ? 1 : 0;
}

std::filesystem::path sourceFolder()
{
    return (std::filesystem::read_symlink("/proc/self/exe").parent_path() / SOURCE_FOLDER)
        .lexically_normal();
}

std::string errorOf(const std::function<void()> &function)
{
    try {
        function();
    } catch (const Error &error) {
        return error.what();
    }
    return "nothing was thrown";
}

} // namespace benchtrail::test
