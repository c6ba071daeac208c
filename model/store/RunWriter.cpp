#include "model/store/RunWriter.h"

#include "model/store/Store.h"
#include "model/store/facts/RunIntake.h"

namespace benchtrail {
namespace {

constexpr auto batchDuration = std::chrono::milliseconds(500);

} // namespace

RunWriter::RunWriter(Store &store, const Rules &rules, Warnings &warnings)
    : m_store(store), m_intake(std::make_unique<RunIntake>(databaseOf(store), rules, warnings))
{
}

RunWriter::~RunWriter() = default;

Store &RunWriter::batch()
{
    if (!m_batch) {
        m_batch = std::make_unique<Transaction>(databaseOf(m_store));
        m_batchStart = std::chrono::steady_clock::now();
        m_intake->resume();
    }
    return m_store;
}

std::vector<RunOutcome> RunWriter::addFile(std::vector<Run> runs, const std::string &stamp,
                                           const ImportTerms &terms)
{
    if (runs.empty())
        return {};
    batch();
    const Origin &origin = runs.front().origin;
    const auto format = terms.formatDigests.find(origin.format);
    ArrivingFile file{.terms = terms,
                      .path = origin.path,
                      .runCount = runs.size(),
                      .hasVersions = origin.path != standardInputName};
    file.origin = {origin.resultsCommit, stamp, terms.source, shortDigestOf(terms.flags),
                   format == terms.formatDigests.end() ? 0 : format->second};
    return m_intake->add(std::move(file), std::move(runs));
}

std::vector<RunOutcome> RunWriter::add(std::vector<Run> runs)
{
    if (runs.empty())
        return {};
    batch();
    const ImportTerms terms{.bringsBackForgotten = true};
    ArrivingFile file{.terms = terms, .path = runs.front().origin.path, .hasVersions = false};
    return m_intake->add(std::move(file), std::move(runs));
}

void RunWriter::flushIfDue()
{
    if (m_batch && std::chrono::steady_clock::now() - m_batchStart >= batchDuration) {
        flush();
        letOthersWrite();
    }
}

void RunWriter::flush()
{
    if (!m_batch)
        return;
    m_batch->commit();
    m_batch.reset();
}

void RunWriter::finish()
{
    flush();
    const Transaction reading(databaseOf(m_store), Transaction::Mode::Read);
    m_intake->checkPooling();
}

} // namespace benchtrail
