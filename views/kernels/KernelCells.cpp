#include "views/kernels/KernelCells.h"

#include "model/base/Text.h"
#include "model/kernels/KernelNames.h"
#include "model/report/KernelFacts.h"
#include "views/table/Cells.h"
#include "views/widgets/Theme.h"
#include "views/widgets/Widgets.h"

#include <QPainter>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace benchtrail {
namespace {

constexpr std::size_t longestName = 44;

Column columnOf(Fact fact)
{
    static const std::map<Fact, const char *> help = {
        {Fact::Time, "The total time of all calls of the kernel."},
        {Fact::Calls, "How often the kernel is dispatched."},
        {Fact::Scratch,
         "Private memory of one thread. Spilled registers land here, and it is slow."},
        {Fact::MatrixInstructions,
         "Matrix instructions in the kernel's code. Only a drop to zero counts as losing them."},
        {Fact::Occupancy, "The waves that one SIMD can hold. More is not always faster."},
        {Fact::Registers, "Vector registers of one thread."},
        {Fact::Shared, "Shared memory (LDS) of one workgroup."},
        {Fact::CodeSize, "The size of the kernel's machine code."}};
    QString title = qs(descriptionOf(fact).title);
    title[0] = title[0].toUpper();
    return {title, Qt::AlignRight, 0, 0, help.at(fact)};
}

void drawShare(QPainter &painter, const QRectF &area, double share)
{
    const QPointF centre(std::round(area.center().x()), std::round(area.center().y()));
    painter.fillRect(QRectF(centre.x(), centre.y() - 4, share * area.width() / 2, 8).normalized(),
                     share > 0 ? theme().regression : theme().improvement);
    painter.fillRect(QRectF(centre.x(), centre.y() - 7, 1, 14), theme().dimText);
}

/// Returns two cells: the kernel's share of the change as a bar, and its difference as a number.
std::array<Cell, 2> shareCells(const KernelRow &row)
{
    const Fact measure = row.explanation->measure;
    const double share = row.explanation->shareOf(*row.change);
    if (share == 0)
        return {};
    Cell bar{.order = std::abs(share)};
    bar.draw = [share](QPainter &painter, const QRectF &area) { drawShare(painter, area, share); };
    bar.explain = [share, measure](double) {
        return fmt::format("{:.0f}% of the total change in {}", 100 * std::abs(share),
                           descriptionOf(measure).title);
    };
    const double difference = row.change->differenceIn(measure);
    const Cell number{fmt::format("{} {}{}", share > 0 ? "▲" : "▼",
                                  formatDifference(measure, difference),
                                  measure == Fact::CodeSize   ? " of code"
                                  : measure != Fact::Calls    ? ""
                                  : std::abs(difference) == 1 ? " call"
                                                              : " calls"),
                      share > 0 ? theme().regression : theme().improvement, share};
    return {bar, number};
}

} // namespace

KernelColumns::KernelColumns(std::span<const KernelRow> rows)
{
    for (const KernelRow &row : rows) {
        const Explanation::Place &place = row.explanation->place;
        const Explanation::Place &first = rows.front().explanation->place;
        m_namesModels = m_namesModels || place.benchmark != first.benchmark;
        m_namesTargets = m_namesTargets || place.machine != first.machine
                         || row.change->kernel().target != rows.front().change->kernel().target;
    }
    std::ranges::copy_if(listedFacts(), std::back_inserter(m_facts), [&](Fact fact) {
        return std::ranges::any_of(rows, [&](const KernelRow &row) {
            return hasChanged(*row.change, fact)
                   || (fact == Fact::Scratch && row.change->kernel()[fact] > 0);
        });
    });
}

std::vector<Column> KernelColumns::columns() const
{
    std::vector<Column> columns = {{"Change"}, {"Kernel"}};
    if (m_namesModels)
        columns.push_back({"Model"});
    if (m_namesTargets)
        columns.push_back({"Target"});
    columns.push_back({"Share", Qt::AlignLeft, 0, 72,
                       "The kernel's share of the change in the model's time. Without times, its "
                       "share of the change in dispatches, or else in code size."});
    columns.push_back({"", Qt::AlignRight});
    std::ranges::transform(m_facts, std::back_inserter(columns), columnOf);
    return columns;
}

std::vector<Cell> KernelColumns::cellsOf(const KernelRow &row) const
{
    const KernelChange &change = *row.change;
    const Kernel &kernel = change.kernel();
    const bool isUnchanged = change.reasons.empty();
    std::vector<Cell> cells = {
        {isUnchanged ? "unchanged"
                     : (change.isWorse ? "▲ " : "") + formatReasons(change.reasons, 1),
         change.isWorse ? theme().regression
         : isUnchanged  ? theme().dimText
                        : QColor()},
        {elided(shortKernelName(kernel.symbol), longestName)}};
    cells.back().explain = [&change](double) {
        std::string text = demangled(change.kernel().symbol);
        if (change.base && change.head && change.base->symbol != change.head->symbol)
            text += "\nIn the base it was named " + demangled(change.base->symbol);
        return change.neighbour ? text + "\nIt came after " + change.neighbour->symbol : text;
    };
    if (m_namesModels)
        cells.push_back(nameCell(row.explanation->place.benchmark));
    if (m_namesTargets)
        cells.push_back(
            {row.explanation->isOfProfiles() ? row.explanation->place.machine : kernel.target});
    std::ranges::move(shareCells(row), std::back_inserter(cells));
    for (const Fact fact : m_facts)
        cells.push_back({formatFactChange(change, fact),
                         hasChanged(change, fact) ? QColor() : theme().dimText, kernel[fact]});
    return cells;
}

std::vector<Fact> knownFacts(const KernelHistory &history)
{
    std::vector<Fact> facts;
    std::ranges::copy_if(listedFacts(), std::back_inserter(facts), [&](Fact fact) {
        return std::ranges::any_of(history.steps, [&](const KernelStep &step) {
            return step.kernel && (*step.kernel)[fact];
        });
    });
    return facts;
}

std::vector<Column> stepColumns(std::span<const Fact> facts)
{
    std::vector<Column> columns = {
        {"Changed at", Qt::AlignLeft, 0, 0,
         "The commits at which the chosen kernel changed, newest first."},
        {"Subject", Qt::AlignLeft, 1},
        {"Change"}};
    std::ranges::transform(facts, std::back_inserter(columns), columnOf);
    return columns;
}

std::vector<Cell> stepCells(const KernelHistory &history, std::size_t step,
                            std::span<const Fact> facts)
{
    const KernelStep &now = history.steps[step];
    std::vector<Cell> cells = {{shortName(now.commit.name), {}, static_cast<double>(step)},
                               {now.commit.subject},
                               {now.reasons.empty() ? "first read" : formatReasons(now.reasons),
                                now.reasons.empty() ? theme().dimText : QColor()}};
    for (const Fact fact : facts) {
        const std::optional<double> value = now.kernel ? (*now.kernel)[fact] : std::nullopt;
        const bool isNew = step > 0 && value != (*history.steps[step - 1].kernel)[fact];
        cells.push_back({formatFact(fact, value), isNew ? QColor() : theme().dimText, value});
    }
    return cells;
}

} // namespace benchtrail
