#pragma once

#include "model/answers/KernelHistory.h"
#include "views/table/TableModel.h"

namespace benchtrail {

/// A row of the table of kernels.
struct KernelRow
{
    const Explanation *explanation = nullptr;
    const KernelChange *change = nullptr;
};

/// Chooses the columns that are informative for a set of rows, and makes their cells.
class KernelColumns
{
public:
    explicit KernelColumns(std::span<const KernelRow> rows);

    std::vector<Column> columns() const;
    std::vector<Cell> cellsOf(const KernelRow &row) const;

private:
    bool m_namesModels = false;
    bool m_namesTargets = false;
    std::vector<Fact> m_facts;
};

/// Returns the facts that are known for at least one step of the history.
std::vector<Fact> knownFacts(const KernelHistory &history);
std::vector<Column> stepColumns(std::span<const Fact> facts);
std::vector<Cell> stepCells(const KernelHistory &history, std::size_t step,
                            std::span<const Fact> facts);

} // namespace benchtrail
