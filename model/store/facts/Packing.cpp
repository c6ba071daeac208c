#include "model/store/facts/Packing.h"

#include "model/base/Text.h"
#include "model/store/sql/Database.h"

#include <array>
#include <cstring>

namespace benchtrail {
namespace {

constexpr unsigned statusBits = 3;
constexpr unsigned hasCount = 4;
constexpr unsigned hasTagSet = 8;
constexpr unsigned hasFailures = 16;
constexpr unsigned hasRetry = 32;

constexpr std::string_view cutShort = "the results of a run are cut short";

constexpr std::array retryFields = {&LastRetry::value, &LastRetry::golden, &LastRetry::tolerance};

void appendNumber(std::string &packed, std::uint64_t number)
{
    for (; number >= 128; number >>= 7U)
        packed.push_back(static_cast<char>(number | 128U));
    packed.push_back(static_cast<char>(number));
}

void appendDoubles(std::string &packed, const double *values, std::size_t count)
{
    if (count > 0)
        packed.append(reinterpret_cast<const char *>(values), count * sizeof(double));
}

} // namespace

void appendResult(std::string &packed, const Samples &samples, std::optional<TagSetId> tagSet)
{
    const std::size_t count = samples.values.size();
    appendNumber(packed, static_cast<unsigned>(samples.status) | (count != 1 ? hasCount : 0)
                             | (tagSet ? hasTagSet : 0) | (samples.failureCount ? hasFailures : 0)
                             | (samples.lastRetry ? hasRetry : 0));
    if (count != 1)
        appendNumber(packed, count);
    if (tagSet)
        appendNumber(packed, static_cast<std::uint64_t>(*tagSet));
    if (samples.failureCount > 0)
        appendNumber(packed, samples.failureCount);
    if (samples.lastRetry) {
        for (const auto field : retryFields) {
            const std::optional<double> &number = *samples.lastRetry.*field;
            appendNumber(packed, number ? 1 : 0);
            if (number)
                appendDoubles(packed, &*number, 1);
        }
    }
    appendDoubles(packed, samples.values.data(), count);
}

std::string packIds(std::span<const StatedSeriesId> ids)
{
    std::string packed;
    std::uint64_t previous = 0;
    for (const StatedSeriesId id : ids) {
        const auto next = static_cast<std::uint64_t>(id);
        appendNumber(packed, next >= previous ? 2 * (next - previous) : 2 * (previous - next) + 1);
        previous = next;
    }
    return packed;
}

std::string packFamily(const StatedFamily &family)
{
    if (!family)
        return {};
    const auto upToZero = [](const std::string &text) { return split(text, '\0').front(); };
    std::string packed(upToZero(family->name));
    for (const auto &[key, value] : family->parameters)
        packed.append(1, '\0').append(upToZero(key)).append(1, '\0').append(upToZero(value));
    return packed;
}

StatedFamily unpackFamily(std::string_view packed)
{
    if (packed.empty())
        return nullptr;
    const std::vector<std::string_view> parts = split(packed, '\0');
    Family family{std::string(parts[0])};
    for (std::size_t i = 2; i < parts.size(); i += 2)
        family.parameters.push_back({std::string(parts[i - 1]), std::string(parts[i])});
    return std::make_shared<const Family>(std::move(family));
}

std::string_view Unpacker::takeDoubles(std::size_t count)
{
    if (count > m_rest.size() / sizeof(double))
        m_database.failAsDamaged(cutShort);
    const std::string_view taken = m_rest.substr(0, count * sizeof(double));
    m_rest.remove_prefix(taken.size());
    return taken;
}

std::uint64_t Unpacker::readNumber()
{
    std::uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        if (m_rest.empty())
            m_database.failAsDamaged(cutShort);
        const auto byte = static_cast<unsigned char>(m_rest.front());
        m_rest.remove_prefix(1);
        number |= std::uint64_t{byte & 127U} << shift;
        if (byte < 128)
            break;
    }
    return number;
}

std::string_view Unpacker::readUpToValues(Samples &samples, std::optional<TagSetId> &tagSet)
{
    const std::uint64_t flags = readNumber();
    samples.status = static_cast<Status>(flags & statusBits);
    const std::uint64_t count = flags & hasCount ? readNumber() : 1;
    if (flags & hasTagSet)
        tagSet = static_cast<TagSetId>(readNumber());
    samples.failureCount = flags & hasFailures ? readNumber() : 0;
    samples.lastRetry.reset();
    if (flags & hasRetry) {
        LastRetry &retry = samples.lastRetry.emplace(LastRetry());
        for (const auto field : retryFields) {
            if (readNumber() != 0)
                std::memcpy(&(retry.*field).emplace(), takeDoubles(1).data(), sizeof(double));
        }
    }
    return takeDoubles(count);
}

std::optional<TagSetId> Unpacker::readResult(Samples &samples)
{
    std::optional<TagSetId> tagSet;
    const std::string_view values = readUpToValues(samples, tagSet);
    samples.values.resize(values.size() / sizeof(double));
    if (!values.empty())
        std::memcpy(samples.values.data(), values.data(), values.size());
    return tagSet;
}

std::string_view Unpacker::skipResult()
{
    const std::string_view start = m_rest;
    Samples unused;
    std::optional<TagSetId> tagSet;
    readUpToValues(unused, tagSet);
    return start.substr(0, start.size() - m_rest.size());
}

std::vector<StatedSeriesId> Unpacker::readIds()
{
    std::vector<StatedSeriesId> ids;
    ids.reserve(m_rest.size());
    for (std::uint64_t id = 0; !m_rest.empty();) {
        const std::uint64_t step = readNumber();
        id = step % 2 == 0 ? id + step / 2 : id - step / 2;
        ids.push_back(static_cast<StatedSeriesId>(id));
    }
    return ids;
}

} // namespace benchtrail
