#include "model/config/Project.h"
#include "model/config/Suites.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

using namespace benchtrail;
using namespace benchtrail::test;

class ConfigTest : public QObject
{
    Q_OBJECT

private slots:
    void isFoundFromBelow()
    {
        const Sandbox sandbox;
        sandbox.write("benchtrail.toml", "source = \"../compiler\"\n");
        sandbox.write("a/b/file", "");
        const Project project = findProject("a/b");
        QCOMPARE(project.databaseFile, sandbox.path() / ".benchtrail/results.db");
        QCOMPARE(project.config.source, sandbox.path().parent_path() / "compiler");
    }

    void laterRulesWinAndUnitsMustAgree()
    {
        const Sandbox sandbox;
        sandbox.write("benchtrail.toml", R"([[rules]]
relative = "3%"
[[rules]]
benchmark = "sdxl*"
relative = "10 %"
absolute = "0.5 ms"
)");
        const Rules rules = findProject(".").config.rules;
        const Thresholds latency =
            rules.thresholdsFor({.key = {"sdxl/unet", "latency", "m"}, .unit = "s"});
        QCOMPARE(latency.relative, 0.1);
        QCOMPARE(latency.absolute, 0.0005);
        QVERIFY(latency.exceededBy(0.004, 0.0046, 0));
        QVERIFY(!latency.exceededBy(0.001, 0.0014, 0));
        QVERIFY(!rules.thresholdsFor({.key = {"sdxl/unet", "size", "m"}, .unit = "B"}).absolute);
        QCOMPARE(rules.thresholdsFor({.key = {"llama", "latency", "m"}, .unit = "s"}).relative,
                 0.03);
    }

    void aKernelsExtentIsWhole()
    {
        const char *toml = "[[kernels]]\nfile = 'a'\nentry = 'a'\ngrid = [5e58]\nblock = [1]";
        VERIFY_CONTAINS(errorOf([&] { parseSuites(toml, "a.toml"); }), "a.toml:4");
    }

    void faultsNameTheirLine()
    {
        const Sandbox sandbox;
        const auto faultOf = [&](const char *toml) {
            sandbox.write("benchtrail.toml", toml);
            return errorOf([] { findProject("."); });
        };
        VERIFY_CONTAINS(
            faultOf("\nsorce = \".\""),
            R"(benchtrail.toml:2: "sorce" is not a known key; the nearest is "source")");
        VERIFY_CONTAINS(faultOf("[[rules]]\nrelative = 3"),
                        ":2: \"relative\" must be a percentage");
        VERIFY_CONTAINS(faultOf("\n\nname = "), "benchtrail.toml:3:");
    }
};

REGISTER_TEST(ConfigTest);
#include "ConfigTest.moc"
