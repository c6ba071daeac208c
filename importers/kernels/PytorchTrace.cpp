// Reads the Chrome trace of PyTorch's profiler. It does not use JsonDocument, since real traces are
// far larger than the limits for a result file.

#include "importers/kernels/ProfileBuilder.h"
#include "importers/kernels/Profiles.h"
#include "model/base/Text.h"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>

namespace benchtrail {
namespace {

namespace ondemand = simdjson::ondemand;

class TraceReader
{
public:
    TraceReader(std::string_view text, const std::string &file) : m_text(text), m_file(file) {}

    KernelSet read()
    {
        try {
            ondemand::parser parser;
            ondemand::document document = parser.iterate(m_text);
            for (ondemand::field member : document.get_object()) {
                if (member.key() == "deviceProperties")
                    readDevices(member.value().get_array());
                else if (member.key() == "traceEvents")
                    readEvents(member.value().get_array());
            }
        } catch (const simdjson::simdjson_error &error) {
            fail(fmt::format("the trace is damaged or cut off ({})", error.what()));
        }
        return withDeviceNames(m_profile.take());
    }

private:
    [[noreturn]] void fail(std::string_view cause) const
    {
        const char *start = m_text.data();
        throw InputError(fmt::format(
            "{}:{}: {}.", m_file, 1 + std::count(start, m_place ? m_place : start, '\n'), cause));
    }

    static std::optional<double> numberIn(ondemand::value &value)
    {
        return parseNumber(trimmed(value.raw_json_token()));
    }

    void readDevices(ondemand::array devices)
    {
        for (ondemand::object device : devices) {
            std::string id;
            std::string_view name;
            for (ondemand::field member : device) {
                if (member.key() == "id")
                    id = trimmed(member.value().raw_json_token());
                else if (member.key() == "name")
                    name = member.value().get_string();
            }
            // A virtual function (VF) counts as the same card.
            name.remove_suffix(name.ends_with(" VF") ? 3 : 0);
            m_deviceNames[id] = name;
        }
    }

    /// The target is set to the device's number. withDeviceNames() later replaces it by the name.
    static void readArguments(ondemand::object arguments, Launches &launch)
    {
        for (ondemand::field member : arguments) {
            if (member.key() == "device")
                launch.target = trimmed(member.value().raw_json_token());
            else if (member.key() == "registers per thread")
                launch.registers = numberIn(member.value());
            else if (member.key() == "shared memory")
                launch.shared = numberIn(member.value());
        }
    }

    void readEvents(ondemand::array events)
    {
        for (ondemand::value event : events) {
            m_place = event.raw_json_token().data();
            ondemand::object members = event.get_object();
            std::string_view category;
            if (members["cat"].get(category) != simdjson::SUCCESS
                || lowerCase(category) != "kernel")
                continue;
            members.reset().value();
            Launches launch{.seconds = -1};
            for (ondemand::field member : members) {
                if (member.key() == "name")
                    launch.symbol = member.value().get_string();
                else if (member.key() == "dur")
                    launch.seconds = numberIn(member.value()).value_or(-1) / 1e6;
                else if (member.key() == "args")
                    readArguments(member.value().get_object(), launch);
            }
            if (!m_profile.add(launch))
                fail("this kernel has no name, or no plausible duration");
        }
    }

    /// Replaces device numbers by names, which sums a kernel that ran on several cards of one kind.
    KernelSet withDeviceNames(const KernelSet &byNumber)
    {
        for (const Kernel &kernel : byNumber.kernels) {
            const auto device = m_deviceNames.find(kernel.target);
            // AMD's tracer numbers the CPUs before the GPUs, so its numbers may not be in the list
            // of devices. The first device is used then.
            const auto named = device == m_deviceNames.end() ? m_deviceNames.begin() : device;
            if (!m_profile.add({kernel.symbol,
                                named == m_deviceNames.end() ? std::string_view() : named->second,
                                *kernel[Fact::Time], kernel[Fact::Calls], kernel[Fact::Registers],
                                std::nullopt, kernel[Fact::Shared]}))
                fail("the durations are implausibly large");
        }
        return m_profile.take();
    }

    simdjson::padded_string m_text;
    const std::string &m_file;
    /// The start of the event that is being read.
    const char *m_place = nullptr;
    std::map<std::string, std::string> m_deviceNames;
    ProfileBuilder m_profile;
};

} // namespace

bool isPytorchTrace(std::string_view bytes)
{
    return contains(bytes.substr(0, 16), "{") && contains(bytes, "\"traceEvents\"");
}

KernelSet readPytorchTrace(std::string_view bytes, const std::string &file)
{
    return TraceReader(decodeText(std::string(bytes)), file).read();
}

} // namespace benchtrail
