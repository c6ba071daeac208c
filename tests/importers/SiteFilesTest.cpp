#include "model/base/Files.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <fmt/format.h>

#include <map>
#include <string>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

using Files = std::map<std::string, std::string>;

const Files site = {
    {"index.html", "<pre>\nbenchmark,value\na,1\n</pre>"},
    {"_sources/index.rst.txt", benchmarkJson({{"quoted", 1}})},
    {"_sources/old.txt", "Output::\n{\n\"benchmarks\": [\n..."},
    {"_static/Theme.CSS", "{ color: red }"},
    {"_static/block.min.js", R"({"use strict";f(a,b)})"},
    {"_static/chunk.js", R"({"a":function(){return 1}})"},
    {"_static/chart.js", "draw(\n{ \"benchmarks\": [ names ] });"},
    {"_static/chart.js.map", R"({"version": 3, "mappings": "AA)"},
    {"_static/logo.png", std::string("\x89PNG\0", 5)},
    {"guide.md", "```json\n{\n\"benchmarks\": [\n...\n```"},
    {"search/search_index.json", R"({"docs": [{"location": "", "text": "Welcome"}]})"},
    {"searchindex.js", R"(Search.setIndex({"docnames": ["index"]}))"}};

std::string dataJs(const std::string &benchmark)
{
    return fmt::format(R"(window.BENCHMARK_DATA = {{"entries": {{"suite": [{{
        "commit": {{"id": "{0}"}}, "date": 1600000000000, "tool": "customSmallerIsBetter",
        "benches": [{{"name": "{0}", "unit": "ms", "value": 1}}]}}]}}}})",
                       benchmark);
}

/// Imports the files together with those of the site.
QJsonObject importWithSite(const Sandbox &sandbox, Files files, bool asBranch,
                           std::vector<std::string> flags = {})
{
    files.insert(site.begin(), site.end());
    flags.insert(flags.begin(), {"import", "pages"});
    if (asBranch) {
        ScratchRepository("pages").commit("gh-pages", "Publish", files);
        flags.insert(flags.end(), {"--ref", "gh-pages"});
    } else {
        for (const auto &[path, contents] : files)
            sandbox.write("pages/" + path, contents);
    }
    return sandbox.json(flags);
}

} // namespace

/// A results branch or folder may also hold a documentation site, as gh-pages often does. An import
/// must skip the site's files and still find the results among them.
class SiteFilesTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("asBranch");
        QTest::newRow("branch") << true;
        QTest::newRow("folder") << false;
    }

    void aSiteIsCountedAndPassedOverInSilence()
    {
        QFETCH_GLOBAL(const bool, asBranch);
        const Sandbox sandbox;
        const QJsonObject summary = importWithSite(sandbox, {{"data.js", dataJs("a")}}, asBranch);
        QCOMPARE(summary["files_skipped"].toInteger(), std::ssize(site));
        QCOMPARE(summary["files_damaged"], 0);
        QCOMPARE(summary["warnings"].toArray(), QJsonArray());
        QCOMPARE(sandbox.exported("benchmark"), "a");
    }

    void resultsAreFoundAnywhereInASite()
    {
        QFETCH_GLOBAL(const bool, asBranch);
        const Sandbox sandbox;
        const auto log = [](const char *name) { return "Running\n" + benchmarkJson({{name, 1}}); };
        importWithSite(sandbox,
                       {{"_static/history.min.js", dataJs("a")},
                        {"_sources/run.txt", log("b")},
                        {"stdout", log("c")},
                        {"job.42", log("d")},
                        {"search_index.json", benchmarkJson({{"e", 1}})},
                        {"plain.js", benchmarkJson({{"f", 1}})},
                        {"report.md", log("g")},
                        {"table.md", "| benchmark | value |\n|---|---|\n| h | 1 |\n"}},
                       asBranch);
        QCOMPARE(sandbox.exported("benchmark"), "a b c d e f g h");
    }

    void damagedResultsAreStillNamed()
    {
        QFETCH_GLOBAL(const bool, asBranch);
        const Sandbox sandbox;
        const QJsonObject summary = importWithSite(sandbox,
                                                   {{"data.js", dataJs("a")},
                                                    {"cut.js", dataJs("b").substr(0, 60)},
                                                    {"cut-plain.js", R"({ "entries": {)"},
                                                    {"cut.json", R"({"benchmarks": [)"}},
                                                   asBranch);
        QCOMPARE(summary["files_damaged"], 3);
        VERIFY_CONTAINS(summary["warnings"].toArray().last().toString().toStdString(), "cut.json");
    }

    void aFormatThatIsAskedForIsReadUnderAnyName()
    {
        QFETCH_GLOBAL(const bool, asBranch);
        const Sandbox sandbox;
        sandbox.write("benchtrail.toml", "[[formats]]\nname = 'own'\nfiles = '*.xml'\n"
                                         "benchmark = '{name}'\nvalue = 'time'\n");
        importWithSite(sandbox, {{"a.xml", R"({"name": "a", "time": 1})"}}, asBranch);
        QCOMPARE(sandbox.exported("benchmark"), "a");

        sandbox.write("flagged/b.svg", "benchmark,value\nb,1\n");
        sandbox.write("flagged/index.html", "<html>");
        QCOMPARE(sandbox.json({"import", "flagged", "--format", "csv"})["files_damaged"], 0);
        sandbox.write("c.html", "benchmark,value\nc,1\n");
        sandbox.json({"import", "c.html"});
        QCOMPARE(sandbox.exported("benchmark"), "a b c");
    }
};

REGISTER_TEST(SiteFilesTest);
#include "SiteFilesTest.moc"
