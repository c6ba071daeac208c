#include "model/report/JsonWriter.h"

#include "model/base/Text.h"

#include <QByteArrayView>
#include <QString>

#include <fmt/format.h>

#include <cmath>

namespace benchtrail {

JsonWriter::JsonWriter(std::ostream &out) : m_out(out)
{
    m_out << '{';
    field("schema", 1);
}

void JsonWriter::finish()
{
    m_out << "}\n";
}

void JsonWriter::numbers(std::string_view key, std::span<const double> values)
{
    name(key);
    enclose('[', ']', [&] {
        for (const double content : values) {
            separate(m_isFirst ? "" : " ");
            number(content);
        }
    });
}

void JsonWriter::texts(std::string_view key, std::span<const std::string> values)
{
    list(key, [&] {
        for (const std::string &content : values)
            entry(content);
    });
}

void JsonWriter::separate(std::string_view space)
{
    if (!m_isFirst)
        m_out << ',';
    m_out << space;
    m_isFirst = false;
}

void JsonWriter::name(std::string_view key)
{
    separate(m_isFirst ? "" : " ");
    text(key);
    raw(": ");
}

void JsonWriter::raw(std::string_view json)
{
    m_out << json;
}

void JsonWriter::number(double content)
{
    raw(std::isfinite(content) ? fmt::format("{}", content) : "null");
}

void JsonWriter::text(std::string_view content)
{
    // Paths and commit subjects need not be UTF-8, and JSON must be.
    const QByteArrayView bytes(content);
    if (!bytes.isValidUtf8())
        return text(QString::fromUtf8(bytes).toStdString());
    raw(jsonString(content));
}

} // namespace benchtrail
