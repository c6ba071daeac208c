#pragma once

#include <map>
#include <string>
#include <vector>

namespace benchtrail {

/// Collects warnings, keeping the first few of each topic so that a fault repeated in thousands of
/// files does not bury the others.
class Warnings
{
public:
    /// `topic` is a plural noun phrase, as in "More damaged files, not listed: 12". The first
    /// `keep` distinct messages of a topic are kept, and the rest are only counted.
    void add(const std::string &topic, std::string message, std::size_t keep = 3);
    void add(const Warnings &others);
    std::vector<std::string> messages() const;

private:
    struct Topic
    {
        std::vector<std::string> kept;
        std::size_t dropped = 0;
        std::size_t keep = 0;
    };
    std::map<std::string, Topic> m_topics;
};

} // namespace benchtrail
