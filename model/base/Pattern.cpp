#include "model/base/Pattern.h"

#include <QRegularExpression>

#include <memory>

namespace benchtrail {

Pattern::Pattern(const char *expression)
    : m_expression(std::make_unique<QRegularExpression>(expression))
{
}

Pattern::~Pattern() = default;

Pattern::Groups Pattern::find(std::string_view text) const
{
    const QString subject = QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
    const QRegularExpressionMatch match = m_expression->match(subject);
    Groups groups;
    for (int group = 0; match.hasMatch() && group <= m_expression->captureCount(); ++group)
        groups.push_back(match.captured(group).toStdString());
    return groups;
}

} // namespace benchtrail
