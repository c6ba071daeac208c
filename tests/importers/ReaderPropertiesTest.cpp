#include "importers/Format.h"
#include "model/base/Error.h"
#include "model/base/Files.h"
#include "model/base/Text.h"
#include "tests/importers/Reading.h"
#include "tests/support/KernelSamples.h"
#include "tests/support/Readers.h"
#include "tests/support/Test.h"

#include <QStringEncoder>
#include <algorithm>
#include <array>
#include <random>

using namespace benchtrail;
using namespace benchtrail::test;

namespace {

std::string sampleOf(const Reader &reader)
{
    return readFile(samplePath(reader.name.c_str()));
}

/// Truncates the bytes, or deletes, duplicates or overwrites a random range of them.
void damage(std::string &bytes, std::mt19937 &dice)
{
    static constexpr std::array pieces = {"\"",    ",",    "\n",  "{",  "}",    "[",
                                          "]",     "null", "NaN", "-1", "0",    "1e999",
                                          "1e308", "\"\"", "[]",  "{}", "\xff", " "};
    const std::size_t at = dice() % (bytes.size() + 1);
    const std::size_t length = dice() % 12;
    switch (dice() % 6) {
    case 0:
        bytes.resize(at);
        break;
    case 1:
        bytes.erase(at, length);
        break;
    case 2:
        bytes.insert(at, bytes.substr(at, 10 * length));
        break;
    default:
        bytes.replace(at, length, pieces.at(dice() % pieces.size()));
    }
}

bool isFormat(const Reader &reader)
{
    return std::ranges::count(split(formatNames(), ','), reader.name, trimmed) > 0;
}

} // namespace

class ReaderPropertiesTest : public QObject
{
    Q_OBJECT

private slots:
    void aDamagedFileGivesValidResultsOrAnErrorThatNamesIt()
    {
        for (const Reader &reader : allReaders()) {
            const std::string sample = sampleOf(reader);
            reader.read(sample);
            std::mt19937 dice(1);
            int refusals = 0;
            for (int round = 0; round < 300; ++round) {
                std::string bytes = sample;
                for (int blow = 0; blow <= round % 3; ++blow)
                    damage(bytes, dice);
                try {
                    reader.read(bytes);
                } catch (const InputError &fault) {
                    VERIFY_CONTAINS(fault.what(), "sample");
                    ++refusals;
                } catch (const std::exception &broken) {
                    QFAIL((reader.name + ": " + broken.what() + " in " + bytes).c_str());
                }
            }
            QVERIFY2(refusals > 0, reader.name.c_str());
        }
    }

    void everyFormatIsRecognisedHoweverItWasSaved()
    {
        for (const Reader &reader : allReaders()) {
            if (!isFormat(reader))
                continue;
            const std::string sample = sampleOf(reader);
            QCOMPARE(runsOf(sample).at(0).origin.format, reader.name);
            const QString windows = QString::fromStdString(sample).replace("\n", "\r\n");
            const QString oldMac = QString::fromStdString(sample).replace("\n", "\r");
            const QByteArray utf16 =
                QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(windows);
            for (const std::string &saved :
                 {"\xEF\xBB\xBF" + sample, windows.toStdString(), oldMac.toStdString(),
                  utf16.toStdString(), "\n" + sample + "\n\n"})
                QCOMPARE(resultsOf(saved), resultsOf(sample));
        }
    }
};

REGISTER_TEST(ReaderPropertiesTest);
#include "ReaderPropertiesTest.moc"
