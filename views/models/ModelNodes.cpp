#include "views/models/ModelNodes.h"

#include "model/answers/ModelHistory.h"
#include "model/results/Series.h"
#include "views/widgets/Widgets.h"

#include <fmt/format.h>

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>

namespace benchtrail {

namespace {

constexpr int deepestFolder = 4;

/// True if `index` is the bracket that opens a name's parameters, as in test_add[f16] and
/// suite.time_add(8).
bool opensParameters(std::string_view name, std::size_t index)
{
    return index == name.find_first_of("([") && (name.ends_with(')') || name.ends_with(']'));
}

/// Returns the prefixes of a name that could be folders, each including its final separator.
std::vector<std::string_view> prefixesOf(std::string_view name)
{
    std::vector<std::string_view> prefixes;
    for (std::size_t i = 1; i + 1 < name.size(); ++i) {
        if (name[i] == '/' || name[i] == ' ' || opensParameters(name, i))
            prefixes.push_back(name.substr(0, i + 1));
    }
    return prefixes;
}

} // namespace

void ModelNodes::rebuild(std::shared_ptr<const Catalog> catalog, const Selection &selection)
{
    beginResetModel();
    m_catalog = std::move(catalog);
    m_nodes.assign(1, {});
    std::set<std::size_t> models;
    for (const ModelChoice &choice : selection.modelsInScope())
        models.insert(choice.model);
    m_modelCount = models.size();
    struct Folder
    {
        int modelsBelow = 0;
        std::size_t node = 0;
    };
    std::unordered_map<std::string_view, Folder> folders;
    for (const std::size_t model : models) {
        for (const std::string_view prefix : prefixesOf(m_catalog->models[model].benchmark))
            ++folders[prefix].modelsBelow;
    }
    for (const std::size_t model : models) {
        const std::string_view name = m_catalog->models[model].benchmark;
        const std::vector<std::string_view> prefixes = prefixesOf(name);
        std::size_t parent = 0;
        int depth = 0;
        for (std::size_t i = 0; i < prefixes.size() && depth < deepestFolder; ++i) {
            Folder &folder = folders[prefixes[i]];
            const bool isChain = i + 1 < prefixes.size()
                                 && folders[prefixes[i + 1]].modelsBelow == folder.modelsBelow;
            if (isChain || folder.modelsBelow < (prefixes[i].ends_with(' ') ? 4 : 2))
                continue;
            if (folder.node == 0)
                folder.node = add({prefixes[i], m_nodes[parent].name.size(), true, parent});
            parent = folder.node;
            ++depth;
        }
        const std::size_t start = m_nodes[parent].name.size();
        add({name, start > 0 && opensParameters(name, start - 1) ? start - 1 : start, false,
             parent});
    }
    endResetModel();
}

void ModelNodes::markRegressions(std::shared_ptr<const Agenda> agenda, const Selection &selection)
{
    m_agenda = std::move(agenda);
    m_worstOfModel.clear();
    // The findings are sorted worst first, so of two pointers the lower is the worse finding.
    std::unordered_map<SeriesId, const Finding *> ofSeries;
    for (const Finding &finding : m_agenda->findings) {
        if (finding.isOpenRegression() && selection.isInScope(finding))
            ofSeries.try_emplace(finding.series, &finding);
    }
    const Catalog &catalog = selection.catalog();
    for (const ModelChoice &choice : selection.modelsInScope()) {
        const Model &model = catalog.models[choice.model];
        for (const std::size_t index : model.machines[choice.machine].series) {
            if (const auto found = ofSeries.find(catalog.series[index].id);
                found != ofSeries.end()) {
                const Finding *&worst = m_worstOfModel[model.benchmark];
                worst = worst ? std::min(worst, found->second) : found->second;
            }
        }
    }
}

const Finding *ModelNodes::worstOf(const Node &node) const
{
    const auto found = m_worstOfModel.find(node.name);
    return node.isFolder || found == m_worstOfModel.end() ? nullptr : found->second;
}

std::size_t ModelNodes::add(Node node)
{
    std::vector<std::size_t> &siblings = m_nodes[node.parent].children;
    node.row = static_cast<int>(siblings.size());
    siblings.push_back(m_nodes.size());
    m_nodes.push_back(std::move(node));
    return m_nodes.size() - 1;
}

QModelIndex ModelNodes::indexOf(std::string_view name) const
{
    const auto found = std::find_if(m_nodes.begin() + 1, m_nodes.end(),
                                    [name](const Node &node) { return node.name == name; });
    return found == m_nodes.end()
               ? QModelIndex()
               : createIndex(found->row, 0, static_cast<quintptr>(found - m_nodes.begin()));
}

QModelIndex ModelNodes::index(int row, int column, const QModelIndex &parent) const
{
    return hasIndex(row, column, parent)
               ? createIndex(row, column, nodeAt(parent).children[static_cast<std::size_t>(row)])
               : QModelIndex();
}

QModelIndex ModelNodes::parent(const QModelIndex &index) const
{
    const std::size_t node = nodeAt(index).parent;
    return node == 0 ? QModelIndex() : createIndex(m_nodes[node].row, 0, node);
}

QVariant ModelNodes::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const Node &node = nodeAt(index);
    if (role == Qt::DisplayRole)
        return qs(
            node.name.substr(node.start, node.name.size() - node.start - (node.isFolder ? 1 : 0)));
    if (role != Qt::ToolTipRole)
        return {};
    const Finding *worst = worstOf(node);
    return plainToolTip(std::string(node.name)
                        + (worst ? fmt::format("\nThe worst open regression: {} on {}",
                                               worst->key.metric, worst->key.machine)
                                 : ""));
}

} // namespace benchtrail
