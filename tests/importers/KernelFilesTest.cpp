#include "importers/kernels/KernelFiles.h"
#include "model/base/Text.h"
#include "model/kernels/KernelNames.h"
#include "model/store/sql/Database.h"
#include "tests/support/KernelSamples.h"
#include "tests/support/Replacing.h"
#include "tests/support/Sandbox.h"

#include <fmt/format.h>

using namespace benchtrail;
using namespace benchtrail::test;
namespace fs = std::filesystem;

namespace {

/// Lists each kernel's name, target and known facts.
std::string factsOf(const KernelSet &set)
{
    std::vector<std::string> kernels;
    for (const Kernel &kernel : set.kernels) {
        std::string &text =
            kernels.emplace_back(shortKernelName(kernel.symbol) + " " + kernel.target);
        for (const Fact fact :
             {Fact::Registers, Fact::Scratch, Fact::Shared, Fact::Occupancy,
              Fact::MatrixInstructions, Fact::CodeSize, Fact::Calls, Fact::Time}) {
            if (kernel[fact])
                text += fmt::format(" {}={:g}", descriptionOf(fact).title, *kernel[fact]);
        }
    }
    return joined(kernels, "; ");
}

/// Reads a file or folder, and returns its facts followed by any warnings.
std::string factsAt(const fs::path &path)
{
    Warnings warnings;
    const std::string facts = factsOf(readKernelPath(path, warnings));
    return facts + joined(warnings.messages(), "");
}

std::string factsIn(const std::string &bytes)
{
    Warnings warnings;
    const std::optional<KernelSet> set = readKernels(bytes, "file", warnings);
    if (!set)
        throw InputError("file: no kernels");
    return factsOf(*set);
}

std::string faultIn(const std::string &bytes)
{
    return errorOf([&] { factsIn(bytes); });
}

template <typename Number>
std::string bytesOf(Number number)
{
    return {reinterpret_cast<const char *>(&number), sizeof number};
}

// The expected facts, as llvm-readelf and cuobjdump report them.
const char *const libraryFacts =
    "product gfx942 registers=12 scratch=0 shared=0 occupancy=8 matrix=1 code=84; "
    "tally<64> gfx942 registers=4 scratch=0 shared=32768 occupancy=2 matrix=0 code=84";
const char *const cubinFacts = "product sm_80 registers=10 scratch=64 shared=256 matrix=1 code=384";

} // namespace

class KernelFilesTest : public QObject
{
    Q_OBJECT

private slots:
    void everyContainerGivesTheSameFacts()
    {
        for (const char *name : {"code-object", "offload-bundle", "hip-library"})
            QCOMPARE(factsAt(samplePath(name)), libraryFacts);
        for (const char *name : {"cubin", "fatbin"})
            QCOMPARE(factsAt(samplePath(name)), cubinFacts);
    }

    void anUnknownTargetHasFactsAndNoOccupancy()
    {
        const std::string facts = factsAt(samplePath("compressed-bundle"));
        VERIFY_CONTAINS(facts,
                        "tally<64> gfx1030 registers=5 scratch=0 shared=32768 matrix=0 code=84");
        VERIFY_CONTAINS(facts, libraryFacts);
    }

    void aNoteThatNamesNoTargetTakesItFromTheHeader()
    {
        QCOMPARE(factsIn(replacedOnce(readFile(goodBinary()), "amdhsa.target", "amdhsa.xxxxxx")),
                 libraryFacts);
    }

    void theFirstVersionOfCompressedBundlesHasNoTotalSize()
    {
        const std::string plain = readFile(samplePath("offload-bundle"));
        const std::string bundle =
            std::string("CCOB\1\0\0\0", 8) + bytesOf(static_cast<quint32>(plain.size()))
            + "somehash" + qCompress(QByteArray::fromStdString(plain)).mid(4).toStdString();
        QCOMPARE(factsIn(bundle + std::string(7, '\0') + bundle),
                 fmt::format("{0}; {0}", libraryFacts));
    }

    void aFileThatIsCutOffNeverGivesFewerKernels()
    {
        for (const char *name :
             {"code-object", "offload-bundle", "compressed-bundle", "hip-library", "cubin",
              "fatbin", "iree-module", "rocprof-database", "pytorch-trace"}) {
            const std::string bytes = readFile(samplePath(name));
            const std::string whole = factsIn(bytes);
            for (std::size_t size = 150; size < bytes.size(); size += 37) {
                std::string facts = whole;
                const std::string fault = errorOf([&] { facts = factsIn(bytes.substr(0, size)); });
                QVERIFY2(fault.starts_with("file:") || fault == "nothing was thrown",
                         fault.c_str());
                QVERIFY2(facts == whole, fmt::format("{} at {}", name, size).c_str());
            }
        }
    }

    void decompressionIsBounded()
    {
        std::string bundle = readFile(samplePath("compressed-bundle"));
        VERIFY_CONTAINS(faultIn(bundle.replace(12, 4, bytesOf(quint32{1} << 30U))),
                        "expands to more than");
        VERIFY_CONTAINS(faultIn(bundle.replace(12, 4, bytesOf(quint32{100}))),
                        "file: at byte 24: the compressed data is damaged");
    }

    void anEndlessSqlViewInAProfileIsStopped()
    {
        const Sandbox sandbox;
        Database("profile.db", IfMissing::Create)
            .executeScript(
                "CREATE VIEW kernels AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 "
                "FROM n) SELECT 'k' AS name, 1 AS duration FROM n WHERE i < 0");
        VERIFY_CONTAINS(errorOf([] { factsAt("profile.db"); }), "does not end");
    }

    void profilesAddUpEachKernel()
    {
        QCOMPARE(factsAt(samplePath("rocprof-database")),
                 "gemm gfx942 scratch=16 shared=512 calls=2 time=7e-06; "
                 "fill gfx942 scratch=0 shared=512 calls=1 time=5e-07");
        QCOMPARE(factsAt(samplePath("pytorch-trace")),
                 "gemm Synthetic GPU registers=96 shared=1024 calls=2 time=6e-06");
        QCOMPARE(factsAt(samplePath("dispatch-benchmarks")),
                 "matmul_8x8x8 rocm_hsaco_fb time=1.2e-05");
        VERIFY_CONTAINS(faultIn(replacedOnce(readFile(samplePath("pytorch-trace")), "3.5", "-3.5")),
                        "file:5:");
    }

    void aFolderCountsEachLaunchOnce()
    {
        const Sandbox sandbox;
        const std::string header = "Name,Calls,TotalDurationNs,AverageNs,Percentage\n";
        sandbox.write("out/1_kernel_stats.csv", header + "gemm,2,3000,1500,100\n");
        sandbox.write("out/2_kernel_stats.csv", header + "gemm,1,1000,1000,100\n");
        sandbox.write("out/1_hip_api_stats.csv", header + "hipFree,2,3000,1500,100\n");
        QCOMPARE(factsAt("out"), "gemm  calls=3 time=4e-06");
        sandbox.write("out/1_kernel_trace.csv", "Kernel_Name,Start_Timestamp,End_Timestamp,Scratch_"
                                                "Size\ngemm,0,1000,8\ngemm,2000,4000,8\n");
        QCOMPARE(factsAt("out"), "gemm  scratch=8 calls=2 time=3e-06");
        VERIFY_CONTAINS(errorOf([] { factsAt("out/1_hip_api_stats.csv"); }), "no GPU kernels");
    }

    void aModuleTakesItsCallsOnlyFromItsOwnStatistics()
    {
        const Sandbox sandbox;
        fs::copy(samplePath("iree-module"), "twice.vmfb");
        const std::string withoutCalls = factsAt("twice.vmfb");
        const std::string statistics = readFile(samplePath("iree-statistics"));
        sandbox.write("twice.statistics.csv", statistics);
        QCOMPARE(factsAt("twice.vmfb"), withoutCalls + " calls=2");

        sandbox.write("twice.statistics.csv", replacedOnce(statistics, "elementwise", "matmul"));
        VERIFY_CONTAINS(factsAt("twice.vmfb"),
                        withoutCalls + "twice.statistics.csv names main_dispatch_0_matmul");
        sandbox.write("twice.statistics.csv",
                      statistics.substr(0, statistics.rfind("0,\"dispatch\"")));
        VERIFY_CONTAINS(factsAt("twice.vmfb"),
                        withoutCalls + "twice.statistics.csv lists 1 of its 2");
    }
};

REGISTER_TEST(KernelFilesTest);
#include "KernelFilesTest.moc"
