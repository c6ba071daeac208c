#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace benchtrail {

/// Does work on all cores, and hands its outcomes over in the order in which it was added.
class OrderedWork
{
public:
    /// Runs on the thread that owns this object.
    using Delivery = std::function<void()>;
    struct Outcome
    {
        Delivery deliver;
        /// Roughly what it holds. Work pauses while undelivered outcomes hold too much.
        std::size_t bytes = 0;
    };

    OrderedWork() = default;
    /// Waits for the work under way, and drops its outcomes.
    ~OrderedWork();

    /// May first deliver earlier outcomes.
    void add(std::function<Outcome()> work);
    /// Runs it once all that was added before has been delivered.
    void then(Delivery delivery);
    /// Waits and delivers until no more than that many tasks are left.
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
    /// Only the owner adds and removes tasks, and a deque never moves the others.
    std::deque<Task> m_tasks;
    std::size_t m_startedCount = 0;
    std::size_t m_heldBytes = 0;
    bool m_isEnding = false;
    std::vector<std::jthread> m_threads;
};

} // namespace benchtrail
