#pragma once

#include "model/results/Catalog.h"
#include "model/triage/Agenda.h"
#include "model/triage/Finding.h"
#include "views/shell/Selection.h"

#include <QModelIndex>
#include <QVariant>

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace benchtrail {

/// The item model of the tree of models in scope. Names that share a prefix are put in a folder. A
/// prefix ends at a slash, at the bracket that opens a family's parameters, or at a space, which is
/// the only separator in SYCL's long benchmark names.
class ModelNodes : public QAbstractItemModel
{
public:
    struct Node
    {
        /// The full name of a model, or the prefix that a folder stands for.
        std::string_view name;
        /// The offset in `name` of the part that this node displays.
        std::size_t start = 0;
        bool isFolder = false;
        std::size_t parent = 0;
        int row = 0;
        std::vector<std::size_t> children;
    };

    using QAbstractItemModel::QAbstractItemModel;

    void rebuild(std::shared_ptr<const Catalog> catalog, const Selection &selection);
    /// Finds the worst open regression of each model, without rebuilding the tree.
    void markRegressions(std::shared_ptr<const Agenda> agenda, const Selection &selection);
    /// Null for a folder, and for a model that has no open regression.
    const Finding *worstOf(const Node &node) const;
    const Node &nodeAt(const QModelIndex &index) const
    {
        return m_nodes[index.isValid() ? index.internalId() : 0];
    }
    QModelIndex indexOf(std::string_view name) const;
    std::size_t modelCount() const { return m_modelCount; }

    QModelIndex index(int row, int column, const QModelIndex &parent) const override;
    QModelIndex parent(const QModelIndex &index) const override;
    int rowCount(const QModelIndex &parent) const override
    {
        return static_cast<int>(nodeAt(parent).children.size());
    }
    int columnCount(const QModelIndex & /*parent*/) const override { return 1; }
    QVariant data(const QModelIndex &index, int role) const override;

private:
    std::size_t add(Node node);

    std::shared_ptr<const Catalog> m_catalog;
    std::shared_ptr<const Agenda> m_agenda;
    std::map<std::string, const Finding *, std::less<>> m_worstOfModel;
    /// The first node is the root.
    std::vector<Node> m_nodes = {{}};
    std::size_t m_modelCount = 0;
};

} // namespace benchtrail
