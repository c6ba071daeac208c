#pragma once

#include <QTest>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace QTest {

template <>
inline char *toString(const std::string &text)
{
    return qstrdup(text.c_str());
}

} // namespace QTest

namespace benchtrail::test {

bool registerTest(const char *name, std::function<std::unique_ptr<QObject>()> make);

/// Runs the test class that the first argument names, or all of them; the rest go to Qt Test.
int runTests(const QStringList &arguments);

/// The checkout that the tests were built from.
std::filesystem::path sourceFolder();

/// The message of the Error that the function throws, or "nothing was thrown".
std::string errorOf(const std::function<void()> &function);

} // namespace benchtrail::test

#define REGISTER_TEST(Class)                                                                       \
    [[maybe_unused]] static const bool isRegistered =                                              \
        benchtrail::test::registerTest(#Class, [] { return std::make_unique<Class>(); })

#define VERIFY_CONTAINS(text, part)                                                                \
    do {                                                                                           \
        const std::string &searchedText(text);                                                     \
        QVERIFY2(searchedText.find(part) != std::string::npos, searchedText.c_str());              \
    } while (false)
