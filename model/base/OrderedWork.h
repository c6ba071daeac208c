#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace benchtrail {

/// A thread pool that runs tasks in parallel and delivers their outcomes in the order in which the
/// tasks were added.
class OrderedWork
{
public:
    /// The last step of a task, which runs on the thread that owns the pool.
    using Delivery = std::function<void()>;
    struct Outcome
    {
        Delivery deliver;
        /// Roughly how much memory the outcome holds. The workers pause while undelivered outcomes
        /// hold too much.
        std::size_t bytes = 0;
    };

    OrderedWork() = default;
    /// Waits for the running tasks, and discards all outcomes that were not delivered.
    ~OrderedWork();

    /// Queues a task. If the queue is full, earlier outcomes are delivered first.
    void add(std::function<Outcome()> work);
    /// Queues a function that runs on the owning thread after all earlier tasks were delivered.
    void then(Delivery delivery);
    /// Delivers outcomes, waiting for them as needed, until at most `count` tasks are left. An
    /// exception that a task threw is rethrown here.
    void deliverAllBut(std::size_t count);
    void finish() { deliverAllBut(0); }

private:
    struct Task
    {
        std::function<Outcome()> work;
        Outcome outcome;
        std::exception_ptr failure;
        bool isDone = false;
    };

    void serve();
    bool isFirstDone();
    void deliverFirst();

    std::mutex m_mutex;
    std::condition_variable m_mayWork;
    std::condition_variable m_isFirstDone;
    /// Workers hold references into this deque. They stay valid, since only the owning thread adds
    /// and removes tasks, and doing so at either end of a deque moves no other element.
    std::deque<Task> m_tasks;
    std::size_t m_startedCount = 0;
    std::size_t m_heldBytes = 0;
    bool m_isEnding = false;
    std::vector<std::jthread> m_threads;
};

} // namespace benchtrail
