#pragma once

#include "collectors/hip/Device.h"
#include "collectors/hip/Telemetry.h"

#include <span>

namespace benchtrail::hip {

/// One line of the worker's output: a JSON object with a "type".
class Line
{
public:
    explicit Line(const std::string &type);

    Line &text(const std::string &key, const std::string &value);
    Line &number(const std::string &key, double value);
    Line &numbers(const std::string &key, std::span<const double> values);
    Line &tags(const Tags &values);

    std::string json() const { return m_json + "}"; }
    void print() const;

private:
    Line &add(const std::string &key, const std::string &json);

    std::string m_json;
};

Line lineFor(const DeviceFacts &gpu);

} // namespace benchtrail::hip
