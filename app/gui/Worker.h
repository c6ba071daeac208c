#pragma once

#include "model/base/Progress.h"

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

    using ActivityListener =
        std::function<void(const QString &text, std::size_t done, std::size_t total)>;

    /// Both listeners are called on the GUI thread. Activity ends with an empty text.
    explicit Worker(Listener onFailure, ActivityListener onActivity = {});
    ~Worker() override;

    void start(Job job);
    /// Whether the answer of a job is still to come.
    bool isBusy() const { return m_isBusy; }
    /// The job fails with a message that says so.
    void stop();
    /// The job ends unheard.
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
