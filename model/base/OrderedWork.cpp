#include "model/base/OrderedWork.h"

#include <QThread>
#include <algorithm>
#include <utility>

namespace benchtrail {

namespace {

// These limits let the workers keep going while the owning thread writes a batch.
constexpr std::size_t mostTasks = 2048;
constexpr std::size_t mostHeldBytes = 48UL << 20U;
/// More threads would only wait for the single thread that stores results, each with a file in
/// memory.
constexpr int mostThreads = 16;

} // namespace

OrderedWork::~OrderedWork()
{
    const std::scoped_lock lock(m_mutex);
    m_isEnding = true;
    m_mayWork.notify_all();
}

void OrderedWork::add(std::function<Outcome()> work)
{
    static const int threadCount = std::min(QThread::idealThreadCount(), mostThreads);
    if (std::ssize(m_threads) < threadCount)
        m_threads.emplace_back([this] { serve(); });
    while (m_tasks.size() >= mostTasks) {
        // Sleep so that a few dozen tasks finish. Being woken for each small task costs more.
        if (!isFirstDone())
            std::this_thread::sleep_for(std::chrono::milliseconds(4));
        deliverFirst();
    }
    const std::scoped_lock lock(m_mutex);
    m_tasks.push_back({std::move(work)});
    m_mayWork.notify_one();
}

void OrderedWork::then(Delivery delivery)
{
    add([delivery = std::move(delivery)]() mutable { return Outcome{std::move(delivery)}; });
}

void OrderedWork::deliverAllBut(std::size_t count)
{
    while (m_tasks.size() > count)
        deliverFirst();
}

void OrderedWork::serve()
{
    std::unique_lock lock(m_mutex);
    while (true) {
        m_mayWork.wait(lock, [this] {
            return m_isEnding || (m_startedCount < m_tasks.size() && m_heldBytes < mostHeldBytes);
        });
        if (m_isEnding)
            return;
        Task &task = m_tasks[m_startedCount++];
        lock.unlock();
        try {
            task.outcome = std::exchange(task.work, {})();
        } catch (...) {
            task.failure = std::current_exception();
        }
        lock.lock();
        task.isDone = true;
        m_heldBytes += task.outcome.bytes;
        if (&task == &m_tasks.front())
            m_isFirstDone.notify_one();
    }
}

bool OrderedWork::isFirstDone()
{
    const std::scoped_lock lock(m_mutex);
    return m_tasks.front().isDone;
}

void OrderedWork::deliverFirst()
{
    std::unique_lock lock(m_mutex);
    m_isFirstDone.wait(lock, [this] { return m_tasks.front().isDone; });
    const Task task = std::move(m_tasks.front());
    m_tasks.pop_front();
    --m_startedCount;
    if (std::exchange(m_heldBytes, m_heldBytes - task.outcome.bytes) >= mostHeldBytes)
        m_mayWork.notify_all();
    lock.unlock();
    if (task.failure)
        std::rethrow_exception(task.failure);
    task.outcome.deliver();
}

} // namespace benchtrail
