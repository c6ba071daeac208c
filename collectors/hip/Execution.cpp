#include "collectors/hip/Execution.h"

#include <algorithm>
#include <limits>

namespace benchtrail::hip {

namespace {

std::size_t bytesOf(int count)
{
    return static_cast<std::size_t>(count) * sizeof(float);
}

} // namespace

Execution::Execution(const Api &api, const Plan &plan, const std::vector<DeviceFacts> &gpus,
                     const std::vector<std::string> &code)
    : m_api(api), m_plan(plan), m_graph(nullptr, api.destroyInstance)
{
    for (std::size_t gpu = 0; gpu < gpus.size(); ++gpu) {
        m_gpus.emplace_back(api, gpus[gpu].index);
        if (!code[gpu].empty())
            m_modules.push_back(m_gpus.back().load(code[gpu]));
    }
    for (std::size_t gpu = 0; gpus.size() > 1 && gpu < gpus.size(); ++gpu) {
        const Device &next = m_gpus[(gpu + 1) % gpus.size()];
        const bool isForward = m_gpus[gpu].reach(next);
        m_hasDirectLinks = next.reach(m_gpus[gpu]) && isForward && m_hasDirectLinks;
    }
    for (const Buffer &buffer : plan.buffers) {
        const Device &gpu = m_gpus[buffer.gpu];
        m_buffers.push_back(buffer.isOnHost ? gpu.allocateHost(bytesOf(buffer.count))
                                            : gpu.allocate(bytesOf(buffer.count)));
    }
    for (const std::vector<Step> *steps : {&plan.steps, &plan.referenceSteps}) {
        for (const Step &step : *steps) {
            if (const auto *launch = std::get_if<Launch>(&step))
                m_kernels[{launch->gpu, launch->kernel}] =
                    m_gpus[launch->gpu].findKernel(m_modules[launch->gpu], launch->kernel);
        }
    }
    first().select();
    if (plan.isGraph)
        capture();
}

void Execution::capture()
{
    m_api.check(m_api.beginCapture(first().stream(), 0), "Capturing a graph");
    queue(m_plan.steps);
    void *graph = nullptr;
    m_api.check(m_api.endCapture(first().stream(), &graph), "Ending the capture");
    const Handle owner(graph, m_api.destroyGraph);
    void *instance = nullptr;
    m_api.check(m_api.instantiate(&instance, graph, 0), "Instantiating the graph");
    m_graph.reset(instance);
}

float *Execution::pointerTo(Address address) const
{
    return static_cast<float *>(m_buffers[address.buffer].get()) + address.offset;
}

void Execution::reset()
{
    for (std::size_t index = 0; index < m_buffers.size(); ++index) {
        const Buffer &buffer = m_plan.buffers[index];
        std::vector<float> values(
            static_cast<std::size_t>(buffer.count),
            buffer.start == Buffer::Start::Zero ? 0 : std::numeric_limits<float>::quiet_NaN());
        for (int i = 0; buffer.start == Buffer::Start::Input && i < buffer.count; ++i)
            values[static_cast<std::size_t>(i)] = inputAt({index}, i);
        const Device &gpu = m_gpus[buffer.gpu];
        gpu.select();
        if (buffer.isOnHost)
            std::ranges::copy(values, pointerTo({index}));
        else
            m_api.check(m_api.upload(pointerTo({index}), values.data(), bytesOf(buffer.count),
                                     gpu.stream()),
                        "Uploading");
        gpu.wait();
    }
    first().select();
}

std::vector<float> Execution::read(std::size_t buffer) const
{
    const Buffer &wanted = m_plan.buffers[buffer];
    float *start = pointerTo({buffer});
    if (wanted.isOnHost)
        return {start, start + wanted.count};
    std::vector<float> values(static_cast<std::size_t>(wanted.count));
    const Device &gpu = m_gpus[wanted.gpu];
    gpu.select();
    m_api.check(m_api.download(values.data(), start, bytesOf(wanted.count), gpu.stream()),
                "Downloading");
    gpu.wait();
    first().select();
    return values;
}

void Execution::queue()
{
    if (m_graph)
        m_api.check(m_api.launchGraph(m_graph.get(), first().stream()), "Launching the graph");
    else
        queue(m_plan.steps);
}

void Execution::queue(const std::vector<Step> &steps)
{
    m_launchCount = 0;
    for (const Step &step : steps) {
        if (const auto *launch = std::get_if<Launch>(&step))
            queue(*launch);
        else if (const auto *copy = std::get_if<Copy>(&step))
            queue(*copy);
        else
            wait();
    }
}

void Execution::queue(const Launch &launch)
{
    union Value {
        float *pointer;
        int integer;
        float real;
    };
    std::vector<Value> values(launch.arguments.size());
    std::vector<void *> places(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (const auto *address = std::get_if<Address>(&launch.arguments[i]))
            values[i].pointer = pointerTo(*address);
        else if (const auto *integer = std::get_if<int>(&launch.arguments[i]))
            values[i].integer = *integer;
        else
            values[i].real = std::get<float>(launch.arguments[i]);
        places[i] = &values[i];
    }
    if (m_gpus.size() > 1)
        m_gpus[launch.gpu].select();
    const auto along = [](const Extent &extent, std::size_t axis) {
        return static_cast<unsigned>(extent.at(axis));
    };
    if (const int error = m_api.launch(
            m_kernels.at({launch.gpu, launch.kernel}), along(launch.grid, 0), along(launch.grid, 1),
            along(launch.grid, 2), along(launch.block, 0), along(launch.block, 1),
            along(launch.block, 2), 0, m_gpus[launch.gpu].stream(), places.data(), nullptr))
        m_api.check(error, "Launching " + launch.kernel);
    ++m_launchCount;
}

void Execution::queue(const Copy &copy) const
{
    const auto call = m_plan.buffers[copy.from.buffer].isOnHost ? m_api.upload
                      : m_plan.buffers[copy.to.buffer].isOnHost ? m_api.download
                                                                : m_api.copy;
    if (m_gpus.size() > 1)
        m_gpus[copy.gpu].select();
    m_api.check(call(pointerTo(copy.to), pointerTo(copy.from), bytesOf(copy.count),
                     m_gpus[copy.gpu].stream()),
                "Copying");
}

void Execution::wait() const
{
    for (const Device &gpu : m_gpus)
        gpu.wait();
}

} // namespace benchtrail::hip
