#pragma once

#include "model/base/Progress.h"

#include <QObject>
#include <QThreadPool>

#include <atomic>
#include <functional>
#include <memory>

namespace benchtrail {

/// Runs one kind of work off the GUI thread. The latest job wins: starting a job cancels the
/// previous one and discards its result.
class Worker : public QObject
{
public:
    /// A job returns a Delivery, which hands its result over on the GUI thread.
    using Delivery = std::function<void()>;
    using Job = std::function<Delivery(Progress &)>;
    using Listener = std::function<void(const QString &)>;

    using ActivityListener =
        std::function<void(const QString &text, std::size_t done, std::size_t total)>;

    /// Both listeners are called on the GUI thread. An empty activity text means that the job
    /// ended.
    explicit Worker(Listener onFailure, ActivityListener onActivity = {});
    ~Worker() override;

    void start(Job job);
    /// True until the current job's result has been delivered.
    bool isBusy() const { return m_isBusy; }
    /// Cancels the job, which then reports to `onFailure` that it was stopped.
    void stop();
    /// Cancels the job and discards its result, without reporting a failure.
    void abandon();

private:
    class JobProgress;

    void post(unsigned job, Delivery delivery);
    void end();

    Listener m_onFailure;
    ActivityListener m_onActivity;
    bool m_isBusy = false;
    unsigned m_latestJob = 0;
    std::shared_ptr<std::atomic_bool> m_isCancelled = std::make_shared<std::atomic_bool>(false);
    QThreadPool m_thread;
};

} // namespace benchtrail
