#pragma once

#include "model/Progress.h"

#include <QObject>
#include <QThreadPool>

#include <atomic>
#include <functional>
#include <memory>

namespace benchtrail {

/// Runs one kind of work off the GUI thread. The latest job wins: starting one cancels the last,
/// whose answer is dropped.
class Worker : public QObject
{
public:
    /// Runs on the GUI thread once the work is done.
    using Delivery = std::function<void()>;
    using Job = std::function<Delivery(Progress &)>;
    using Listener = std::function<void(const QString &)>;

    /// Both listeners are called on the GUI thread. Activity ends with an empty text.
    explicit Worker(Listener onFailure, Listener onActivity = {});
    ~Worker() override;

    void start(Job job);
    /// The job fails with a message that says so.
    void stop();
    /// The job ends unheard.
    void abandon();

private:
    class JobProgress;

    void post(unsigned job, Delivery delivery);

    Listener m_onFailure;
    Listener m_onActivity;
    unsigned m_latestJob = 0;
    std::shared_ptr<std::atomic_bool> m_isCancelled = std::make_shared<std::atomic_bool>(false);
    QThreadPool m_thread;
};

} // namespace benchtrail
