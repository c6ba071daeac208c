#include "model/base/Time.h"

#include "model/base/Text.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QTimeZone>

#include <QStringList>
#include <fmt/format.h>

namespace benchtrail {
namespace {

std::optional<Time> parseUnixTime(std::string_view text)
{
    const std::optional<double> number = parseNumber(text);
    // From 1973 to 2286; anything smaller is more likely a build number or a spreadsheet's day.
    if (number && *number >= 1e8 && *number < 1e10)
        return Time{static_cast<std::int64_t>(*number * 1000)};
    if (number && *number >= 1e11 && *number < 1e13)
        return Time{static_cast<std::int64_t>(*number)};
    return std::nullopt;
}

std::optional<Time> parseYearFirst(const QString &text)
{
    static const QRegularExpression pattern(QRegularExpression::anchoredPattern(
        R"((?|(\d{4})[-./](\d\d?)[-./](\d\d?)|(\d{4})(\d\d)(\d\d)))"
        R"((?:[T _]+(?|(\d\d?):(\d\d)(?::(\d\d))?|(\d\d)(\d\d)(\d\d))(?:[.,](\d+))?)?)"
        R"( *(?:[AP]M)? *(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?)"));
    const QRegularExpressionMatch match = pattern.match(text);
    if (!match.hasMatch())
        return std::nullopt;
    const auto part = [&](int group) { return match.capturedView(group).toInt(); };
    const QDate date(part(1), part(2), part(3));
    const bool isTwelveHour = text.contains("AM") || text.contains("PM");
    if (isTwelveHour && part(4) > 12)
        return std::nullopt;
    const int hour = isTwelveHour ? part(4) % 12 + (text.contains("PM") ? 12 : 0) : part(4);
    const QTime clock(hour, part(5), part(6), (match.captured(7) + "000").left(3).toInt());
    if (!date.isValid() || !clock.isValid())
        return std::nullopt;
    const std::int64_t offsetMinutes =
        (match.captured(8) == "-" ? -1 : 1) * (part(9) * 60LL + part(10));
    return Time{QDate(1970, 1, 1).daysTo(date) * Time::millisecondsPerDay
                + clock.msecsSinceStartOfDay() - offsetMinutes * 60'000};
}

/// Rewrites "31 JAN 2025 12:00", "JANUARY 31, 2025" and git's "FRI JAN 31 12:00:00 2025 +0100" so
/// that the year comes first. Other text is returned unchanged.
QString withYearFirst(const QString &text)
{
    static const QRegularExpression pattern(
        R"(^(?:(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*,? +)?)"
        R"((?:(\d\d?)\.?[- ]([A-Z]{3})[A-Z]*\.?|([A-Z]{3})[A-Z]*\.? +(\d\d?)),?)"
        R"(( \d\d:\d\d:\d\d)?[- ](\d{4}),?(.*)$)");
    static const QStringList months =
        QString("JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC").split(' ');
    const QRegularExpressionMatch match = pattern.match(text);
    if (!match.hasMatch())
        return text;
    const QString month =
        QString::number(months.indexOf(match.captured(2) + match.captured(3)) + 1);
    return match.captured(6) + '-' + month + '-' + match.captured(1) + match.captured(4)
           + match.captured(5) + match.captured(7);
}

} // namespace

std::optional<Time> parseTime(std::string_view text)
{
    text = trimmed(text);
    const QString string =
        QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())).toUpper();
    if (const std::optional<Time> time = parseYearFirst(string))
        return time;
    if (const std::optional<Time> time = parseUnixTime(text))
        return time;
    return parseYearFirst(withYearFirst(string));
}

std::string isoTime(Time time)
{
    const Qt::DateFormat format = time.unixMilliseconds % 1000 ? Qt::ISODateWithMs : Qt::ISODate;
    return QDateTime::fromMSecsSinceEpoch(time.unixMilliseconds, QTimeZone::utc())
        .toUTC()
        .toString(format)
        .toStdString();
}

std::string isoDate(Time time)
{
    return isoTime(time).substr(0, 10);
}

std::string readableTime(Time time)
{
    return fmt::format("{} {} UTC", isoDate(time), isoTime(time).substr(11, 5));
}

Time Time::now()
{
    return {QDateTime::currentMSecsSinceEpoch()};
}

} // namespace benchtrail
