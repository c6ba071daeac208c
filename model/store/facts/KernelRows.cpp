// A kernel's calls and time are stored in its set and not in its own row, so that successive
// profiles can share the row.

#include "model/store/facts/KernelRows.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <unordered_set>

namespace benchtrail {
namespace {

constexpr std::size_t numbersInMember = 4;

double packed(std::optional<double> value)
{
    return value.value_or(std::numeric_limits<double>::quiet_NaN());
}

std::optional<double> unpacked(double value)
{
    return std::isnan(value) ? std::nullopt : std::optional(value);
}

/// The digest leaves out calls and time.
std::string digestOfKernel(const Kernel &kernel, const std::vector<double> &facts)
{
    return digestOf(fmt::format("{} {}{} {} {} {}", kernel.symbol.size(), kernel.symbol,
                                kernel.target, nameOf(kernel.occupancyLimit), kernel.codeDigest,
                                fmt::join(facts, " ")));
}

std::vector<double> lastingFactsOf(const Kernel &kernel)
{
    std::vector<double> facts;
    for (const FactDescription &one : allFacts())
        facts.push_back(packed(
            one.fact == Fact::Calls || one.fact == Fact::Time ? std::nullopt : kernel[one.fact]));
    return facts;
}

std::int64_t storeKernel(Database &database, const Kernel &kernel, const std::string &digest)
{
    if (const auto id =
            database.value<std::int64_t>("SELECT id FROM kernels WHERE digest = ?", digest))
        return *id;
    database.execute("INSERT INTO kernels VALUES (NULL, ?, ?, ?, ?, ?, ?)", digest, kernel.symbol,
                     kernel.target, kernel.occupancyLimit, kernel.codeDigest,
                     lastingFactsOf(kernel));
    return database.lastInsertedId();
}

Kernel loadKernel(Database &database, double id)
{
    Query query = database.query(
        "SELECT symbol, target, occupancy_limit, code_digest, facts FROM kernels WHERE id = ?", id);
    if (!query.next())
        database.failAsDamaged("a kernel is missing");
    Kernel kernel;
    std::vector<double> facts;
    query.into(kernel.symbol, kernel.target, kernel.occupancyLimit, kernel.codeDigest, facts);
    for (std::size_t i = 0; i < std::min(facts.size(), factCount); ++i)
        kernel.facts[i] = unpacked(facts[i]);
    return kernel;
}

} // namespace

KernelSetId storeKernelSet(Database &database, const KernelSet &set)
{
    // The digest covers contents and no row ids, because it goes into the names of published runs
    // and must be the same in every database.
    std::string contents = fmt::format("{} {} {}", nameOf(set.origin), packed(set.fileSize),
                                       packed(set.dispatchCount));
    std::vector<std::string> digests;
    for (const Kernel &kernel : set.kernels)
        contents += fmt::format(
            " {} {} {} {}", digests.emplace_back(digestOfKernel(kernel, lastingFactsOf(kernel))),
            packed(kernel[Fact::Calls]), packed(kernel[Fact::Time]), kernel.file);
    const std::string digest = digestOf(contents);
    if (const auto id =
            database.value<KernelSetId>("SELECT id FROM kernel_sets WHERE digest = ?", digest))
        return *id;

    std::vector<double> members;
    for (std::size_t i = 0; i < set.kernels.size(); ++i) {
        const Kernel &kernel = set.kernels[i];
        members.insert(members.end(),
                       {static_cast<double>(storeKernel(database, kernel, digests[i])),
                        packed(kernel[Fact::Calls]), packed(kernel[Fact::Time]),
                        static_cast<double>(kernel.file)});
    }
    database.execute("INSERT INTO kernel_sets VALUES (NULL, ?, ?, ?, ?, ?)", digest, set.origin,
                     set.fileSize, set.dispatchCount, members);
    return KernelSetId{database.lastInsertedId()};
}

KernelSet loadKernelSet(Database &database, KernelSetId id)
{
    Query query = database.query(
        "SELECT origin, file_size, dispatch_count, members FROM kernel_sets WHERE id = ?", id);
    if (!query.next())
        database.failAsDamaged("a set of kernels is missing");
    KernelSet set;
    std::vector<double> members;
    query.into(set.origin, set.fileSize, set.dispatchCount, members);
    for (std::size_t i = 0; i + numbersInMember <= members.size(); i += numbersInMember) {
        Kernel &kernel = set.kernels.emplace_back(loadKernel(database, members[i]));
        kernel[Fact::Calls] = unpacked(members[i + 1]);
        kernel[Fact::Time] = unpacked(members[i + 2]);
        kernel.file = static_cast<int>(members[i + 3]);
    }
    return set;
}

void attachKernelSet(Database &database, RunId run, const std::string &benchmark, KernelSetId set,
                     IfAttached ifAttached)
{
    // Another process may have forgotten the run meanwhile.
    database.execute(R"sql(
        INSERT INTO run_kernels SELECT runs.id, ?2, origin, kernel_sets.id FROM runs, kernel_sets
        WHERE runs.id = ?1 AND kernel_sets.id = ?3
        ON CONFLICT DO UPDATE SET kernel_set_id = ?3 WHERE ?4 AND kernel_set_id != ?3)sql",
                     run, benchmark, set, ifAttached == IfAttached::Replace);
}

std::vector<AttachedKernels> loadAttachedKernels(Database &database, RunId run)
{
    std::vector<AttachedKernels> attached;
    for (Query query = database.query(
             "SELECT benchmark, kernel_set_id FROM run_kernels WHERE run_id = ?", run);
         query.next();)
        attached.push_back(
            {query.get<std::string>(0), std::make_shared<const KernelSet>(
                                            loadKernelSet(database, query.get<KernelSetId>(1)))});
    return attached;
}

void removeUnusedKernels(Database &database)
{
    const int removedSets = database.execute(
        "DELETE FROM kernel_sets WHERE id NOT IN (SELECT kernel_set_id FROM run_kernels)");
    if (removedSets == 0)
        return;
    // A set's kernel ids are packed in a blob, where SQL cannot see them.
    std::unordered_set<std::int64_t> used;
    for (Query query = database.query("SELECT members FROM kernel_sets"); query.next();) {
        const auto members = query.get<std::vector<double>>(0);
        for (std::size_t i = 0; i < members.size(); i += numbersInMember)
            used.insert(static_cast<std::int64_t>(members[i]));
    }
    for (const std::int64_t id : database.column<std::int64_t>("SELECT id FROM kernels")) {
        if (!used.contains(id))
            database.execute("DELETE FROM kernels WHERE id = ?", id);
    }
}

} // namespace benchtrail
