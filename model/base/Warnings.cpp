#include "model/base/Warnings.h"

#include "model/base/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace benchtrail {

void Warnings::add(const std::string &topic, std::string message, std::size_t keep)
{
    Topic &entry = m_topics[topic];
    entry.keep = keep;
    if (std::ranges::find(entry.kept, message) != entry.kept.end())
        return;
    if (entry.kept.size() < keep)
        entry.kept.push_back(std::move(message));
    else
        ++entry.dropped;
}

void Warnings::add(const Warnings &others)
{
    for (const auto &[topic, entry] : others.m_topics) {
        for (const std::string &message : entry.kept)
            add(topic, message, entry.keep);
        m_topics[topic].dropped += entry.dropped;
    }
}

std::vector<std::string> Warnings::messages() const
{
    std::vector<std::string> all;
    for (const auto &[topic, entry] : m_topics) {
        all.insert(all.end(), entry.kept.begin(), entry.kept.end());
        if (entry.dropped > 0) {
            all.push_back(fmt::format("More {}, not listed: {}", topic,
                                      withThousands(static_cast<long long>(entry.dropped))));
        }
    }
    return all;
}

} // namespace benchtrail
