#pragma once

#include <deque>
#include <functional>
#include <future>
#include <memory>

class QThreadPool;

namespace benchtrail {

/// Does work on all cores, and hands its outcomes over in the order in which it was added.
class OrderedWork
{
public:
    /// Runs on the thread that owns this object.
    using Delivery = std::function<void()>;

    OrderedWork();
    /// Waits for the work under way, and drops its outcomes.
    ~OrderedWork();

    /// May first deliver earlier outcomes, so that few are held at once.
    void add(std::function<Delivery()> work);
    /// Runs it once all that was added before has been delivered.
    void then(Delivery delivery);
    void finish();

private:
    void deliverFirst();

    std::deque<std::future<Delivery>> m_outcomes;
    std::unique_ptr<QThreadPool> m_threads;
};

} // namespace benchtrail
