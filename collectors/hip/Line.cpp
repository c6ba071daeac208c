#include "collectors/hip/Line.h"

#include <array>
#include <charconv>
#include <cmath>
#include <iostream>
#include <unistd.h>

namespace benchtrail::hip {

namespace {

std::string inQuotes(const std::string &text)
{
    std::string json = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\')
            json += '\\';
        json += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
    return json + '"';
}

std::string spelled(double value)
{
    std::array<char, 32> text{};
    return std::isfinite(value)
               ? std::string(text.data(), std::to_chars(text.begin(), text.end(), value).ptr)
               : "null";
}

} // namespace

Line::Line(const std::string &type) : m_json("{\"type\":" + inQuotes(type)) {}

Line &Line::add(const std::string &key, const std::string &json)
{
    m_json += "," + inQuotes(key) + ":" + json;
    return *this;
}

Line &Line::text(const std::string &key, const std::string &value)
{
    return add(key, inQuotes(value));
}

Line &Line::number(const std::string &key, double value)
{
    return add(key, spelled(value));
}

Line &Line::numbers(const std::string &key, std::span<const double> values)
{
    std::string list;
    for (const double value : values)
        list += (list.empty() ? "" : ",") + spelled(value);
    return add(key, "[" + list + "]");
}

Line &Line::tags(const Tags &values)
{
    std::string members;
    for (const auto &[key, value] : values)
        members += (members.empty() ? "" : ",") + inQuotes(key) + ":" + inQuotes(value);
    return add("tags", "{" + members + "}");
}

void Line::print() const
{
    std::cout << json() << '\n' << std::flush;
}

Line lineFor(const DeviceFacts &gpu)
{
    std::array<char, 256> host{};
    gethostname(host.data(), host.size() - 1);
    Tags settings = setupOfCard(systemRoot(), gpu.pciAddress);
    if (gpu.multiprocessors > 0)
        settings["multiprocessors"] = std::to_string(gpu.multiprocessors);
    for (const char *variable :
         {"ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES",
          "HSA_OVERRIDE_GFX_VERSION", "HSA_XNACK", "HSA_CU_MASK", "ROC_GLOBAL_CU_MASK"}) {
        if (!environment(variable).empty())
            settings[variable] = environment(variable);
    }
    return Line("gpu")
        .number("index", gpu.index)
        .text("name", gpu.name)
        .text("target", gpu.target)
        .text("pci", gpu.pciAddress)
        .text("backend", gpu.backend)
        .text("driver", gpu.driver)
        .text("host", host.data())
        .number("memory", static_cast<double>(gpu.memory))
        .tags(settings);
}

} // namespace benchtrail::hip
